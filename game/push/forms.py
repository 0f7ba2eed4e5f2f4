from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.utils.http import urlsafe_base64_decode

from game.push.endpoints import service_of
from game.push.models import ENDPOINT_LENGTH


class SubscriptionForm(forms.Form):
    """The fields of a browser's `PushSubscription`.

    A script posts this form and no player sees its errors, so they are not translated.
    """

    endpoint = forms.CharField(max_length=ENDPOINT_LENGTH)
    p256dh = forms.RegexField(r"\A[A-Za-z0-9_-]{87}\Z")
    auth = forms.RegexField(r"\A[A-Za-z0-9_-]{22}\Z")
    # True when the browser made this subscription on an earlier visit.
    reused = forms.BooleanField(required=False)

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if not service_of(endpoint):
            raise forms.ValidationError("Not a known push service")
        return endpoint

    def clean_p256dh(self) -> str:
        key: str = self.cleaned_data["p256dh"]
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_base64_decode(key))
        except ValueError:
            raise forms.ValidationError("Not a point of the curve") from None
        return key
