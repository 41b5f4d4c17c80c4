"""Holds replies to openapi/coffer.yaml."""

import json
import re
from typing import Any

import jsonschema
import yaml

from support.server import ROOT

SPEC_FILE = ROOT / "openapi" / "coffer.yaml"
SPEC = yaml.safe_load(SPEC_FILE.read_text())


def check_reply(method: str, path: str, status: int, content_type: str, body: bytes) -> None:
    """Fails unless the spec allows this status, type and body. `path` is relative to /api/v1."""
    if status >= 400:
        response = SPEC["components"]["responses"]["Problem"]
    else:
        responses = _operation(method, path)["responses"]
        assert str(status) in responses, f"the spec has no {status} for {method} {path}"
        response = _resolve(responses[str(status)])
    if "content" not in response or method == "HEAD":
        return
    media_type = content_type.partition(";")[0]
    assert media_type in response["content"], f"{method} {path} gave {status} as {media_type!r}: {body[:300]!r}"
    if media_type.endswith("json"):
        schema = response["content"][media_type]["schema"] | {"components": SPEC["components"]}
        jsonschema.Draft4Validator(schema).validate(json.loads(body))


def _operation(method: str, path: str) -> Any:
    for template, operations in SPEC["paths"].items():
        name = "get" if method == "HEAD" and "head" not in operations else method.lower()
        if name in operations and re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", template), path.rstrip("/")):
            return operations[name]
    raise AssertionError(f"the spec has no {method} {path}")


def _resolve(response: Any) -> Any:
    if "$ref" in response:
        return SPEC["components"]["responses"][response["$ref"].rpartition("/")[2]]
    return response
