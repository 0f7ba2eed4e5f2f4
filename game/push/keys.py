"""The key pair that identifies this site to push services (VAPID, RFC 8292)."""

from functools import lru_cache

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.http import urlsafe_base64_encode


def private_key() -> ec.EllipticCurvePrivateKey:
    """Derive the key from SECRET_KEY, so that there is no second secret to back up or share."""
    return _derived_from(settings.SECRET_KEY)


def public_key() -> str:
    point = private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


@lru_cache(maxsize=1)
def _derived_from(secret: str) -> ec.EllipticCurvePrivateKey:
    # Changing this derivation would invalidate every subscription.
    # We take 31 bytes because a number of that size is always below the curve's order.
    number = HKDF(SHA256(), 31, salt=None, info=b"game.push.vapid").derive(secret.encode())
    return ec.derive_private_key(int.from_bytes(number) + 1, ec.SECP256R1())
