import { get, post, randomId } from "../lib/api.js";
import { textForm } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { openSheet } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";

/** The QR code for phones, and the approval of a TV's code. */
export async function openInvite() {
  const sheet = openSheet("Invite");
  async function approve(typed) {
    await post("api/join", { code: typed.normalize("NFKC").replace(/[\s-]/g, "") });
    sheet.close();
    toast("That screen has joined.");
  }
  try {
    const { link, address } = await get("api/invite");
    sheet.show(
      h("img", {
        class: "qr-code",
        src: `api/invite.svg?${randomId()}`,
        alt: "QR code that joins this game",
      }),
      h(
        "p",
        null,
        "Scan this with a phone on the same Wi-Fi. ",
        h("span", { class: "soft" }, "Or send it this link:"),
      ),
      h("input", {
        type: "text",
        readonly: true,
        value: link,
        "aria-label": "Link that joins this game",
        onfocus: (event) => event.target.select(),
      }),
      h("h3", null, "Add a TV"),
      h(
        "p",
        null,
        "Open ",
        h("b", { class: "name" }, address),
        " on the TV, and type the code that it shows.",
      ),
      textForm("Code on the TV", "Approve", approve, { inputmode: "numeric" }),
    );
  } catch (error) {
    sheet.show(h("p", { class: "notice error", role: "alert" }, error.message));
  }
}
