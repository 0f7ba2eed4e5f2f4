"""The key by which push services know this site (VAPID, RFC 8292)."""

from functools import lru_cache

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.http import urlsafe_base64_encode


def private_key() -> ec.EllipticCurvePrivateKey:
    """It follows from the secret key, so whatever backs that up or shares it does this too."""
    return _derived_from(settings.SECRET_KEY)


def public_key() -> str:
    point = private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


@lru_cache(maxsize=1)
def _derived_from(secret: str) -> ec.EllipticCurvePrivateKey:
    # Any change here cuts off every subscription. 31 bytes are always below the curve's order.
    number = HKDF(SHA256(), 31, salt=None, info=b"game.push.vapid").derive(secret.encode())
    return ec.derive_private_key(int.from_bytes(number) + 1, ec.SECP256R1())
