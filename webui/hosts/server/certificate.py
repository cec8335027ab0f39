"""The server's certificate: made here, signed by nobody else, and kept in the data folder."""

import ipaddress
import ssl
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from pipsight.service.files import write_whole

FILE_NAME = "https.pem"

_VALID = timedelta(days=800)  # Apple's devices refuse more than 825.
_RENEW_WITHIN = timedelta(days=30)
_MOST_NAMES = 24


def tls_context(data_dir: Path, names: Sequence[str]) -> ssl.SSLContext:
    """`names` are the computer's addresses, with the one in the QR code first.

    Phones warn again about a new certificate. So the stored one is replaced only if it is unusable, is about
    to expire, or lacks that first address, at which they would warn anyway.
    """
    path = data_dir / FILE_NAME
    wanted = [_subject_name(name) for name in (*names, "localhost", "127.0.0.1", "::1")]
    with suppress(OSError, ValueError, x509.ExtensionNotFound):
        stored = x509.load_pem_x509_certificate(path.read_bytes())
        covered = list(stored.extensions.get_extension_for_class(x509.SubjectAlternativeName).value)
        now = datetime.now(UTC)
        if (
            wanted[0] in covered
            and stored.not_valid_before_utc < now < stored.not_valid_after_utc - _RENEW_WITHIN
        ):
            return _context(path)
        wanted += covered
    write_whole(path, _self_signed(list(dict.fromkeys(wanted))[:_MOST_NAMES]))
    return _context(path)


def _context(path: Path) -> ssl.SSLContext:
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(path)
    return context


def _subject_name(name: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(name))
    except ValueError:
        return x509.DNSName(name)


def _self_signed(names: list[x509.GeneralName]) -> bytes:
    """The certificate and its private key, as PEM. It cannot vouch for any other certificate."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Pipsight")])
    certificate = (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + _VALID)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + private
