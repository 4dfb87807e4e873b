"""Checks a bearer token: the shared secret, or a JWT from the configured issuer."""

import asyncio
import hmac
import json
import logging
import time
import urllib.request
from http.client import HTTPException
from typing import Any
from urllib.parse import urlsplit

import jwt

from docrelay_gateway.serving.http.settings import HttpSettings, JwtSettings, is_trustworthy

# Public-key algorithms only: with HS256, anyone could sign with the published key as the secret.
ALGORITHMS = [f"{family}{bits}" for family in ("RS", "PS", "ES") for bits in (256, 384, 512)] + ["EdDSA"]
CLOCK_SKEW_SECONDS = 30
KEYS_FRESH_SECONDS = 300
# An unknown key id may mean that the keys were rotated, but strangers must not make us flood the issuer.
LEAST_SECONDS_BETWEEN_FETCHES = 5
FETCH_SECONDS = 5
log = logging.getLogger(__name__)


class IssuerUnreachableError(Exception):
    """No token can be judged, because the issuer's keys have never been fetched."""


class Tokens:
    def __init__(self, settings: HttpSettings) -> None:
        self._secret = settings.token
        self._issuer = _Issuer(settings.jwt) if settings.jwt else None
        self.required = bool(self._secret or self._issuer)

    async def caller(self, token: bytes) -> str | None:
        """Who holds this token, for the audit log. None if it is not valid."""
        if self._secret and hmac.compare_digest(token, self._secret):
            return "token"
        return await self._issuer.subject(token) if self._issuer else None


class _Issuer:
    def __init__(self, settings: JwtSettings) -> None:
        self._settings = settings
        self._keys: list[jwt.PyJWK] | None = None  # None until the issuer has answered
        self._fetched = -float("inf")
        self._fetching = asyncio.Lock()

    async def subject(self, token: bytes) -> str | None:
        try:
            header = jwt.get_unverified_header(token)
            key = await self._key(header.get("kid"))
            claims = key and jwt.decode(
                token,
                key.key,
                ALGORITHMS,
                issuer=self._settings.issuer,
                audience=self._settings.audience,
                leeway=CLOCK_SKEW_SECONDS,
                options={"require": ["exp", "iss", "aud"]},
            )
        except (jwt.PyJWTError, TypeError):  # TypeError: the header names an algorithm for another kind of key
            return None
        return str(claims.get("sub", "jwt")) if claims else None

    async def _key(self, key_id: str | None) -> jwt.PyJWK | None:
        def find() -> jwt.PyJWK | None:
            keys = self._keys or []
            only_one = len(keys) == 1 and key_id is None
            return next((key for key in keys if only_one or key.key_id == key_id), None)

        def is_due() -> bool:
            return time.monotonic() - self._fetched > (KEYS_FRESH_SECONDS if find() else LEAST_SECONDS_BETWEEN_FETCHES)

        if is_due():
            async with self._fetching:
                if is_due():
                    await self._refresh()
        if self._keys is None:
            raise IssuerUnreachableError
        return find()

    async def _refresh(self) -> None:
        try:
            self._keys = await asyncio.to_thread(self._fetch_keys)
        except (OSError, HTTPException, ValueError, KeyError, TypeError, AttributeError) as error:
            log.warning("cannot fetch the issuer's keys", extra={"reason": str(error)})
        finally:
            self._fetched = time.monotonic()

    def _fetch_keys(self) -> list[jwt.PyJWK]:
        published = _fetch(self._settings.jwks_url or self._metadata()["jwks_uri"])["keys"]
        try:
            return jwt.PyJWKSet([key for key in published if _is_for_signatures(key)]).keys
        except jwt.PyJWKSetError:  # PyJWT's word for a set with no usable key: the issuer has withdrawn them all
            return []

    def _metadata(self) -> Any:
        issuer = urlsplit(self._settings.issuer.rstrip("/"))
        try:
            return _fetch(issuer.geturl() + "/.well-known/openid-configuration")
        except OSError:
            return _fetch(issuer._replace(path="/.well-known/oauth-authorization-server" + issuer.path).geturl())


def _is_for_signatures(key: dict[str, Any]) -> bool:
    return key.get("use", "sig") == "sig" and "verify" in key.get("key_ops", ["verify"])


def _fetch(url: str) -> Any:
    if not is_trustworthy(url):
        raise ValueError(f"{url} is not https")
    with urllib.request.urlopen(url, timeout=FETCH_SECONDS) as response:
        if not is_trustworthy(response.url):
            raise ValueError(f"{url} leads to an address that is not https")
        return json.load(response)
