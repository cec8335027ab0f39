"""The answer of a route that keeps a page in step."""

from flask import Response

from pipsight.service.events import Producer
from pipsight.webui.services import services
from pipsight.webui.translation import device_language


def event_stream(topic: str, name: str, produce: Producer) -> Response:
    """The event that is given here at once, and then the topic's events as they come."""
    subscription = services().events.subscribe(topic, name, produce)
    try:
        subscription.language = device_language()
        body = services().host.stream(subscription)
        return Response(body, mimetype="text/event-stream", direct_passthrough=True)
    except BaseException:
        subscription.close()
        raise
