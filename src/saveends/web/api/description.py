"""The API's description of itself."""

import json
import re
from dataclasses import dataclass
from importlib.metadata import version

from litestar import Response, get
from litestar.openapi import OpenAPIConfig, ResponseSpec
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import (
    Components,
    OpenAPIFormat,
    OpenAPIMediaType,
    OpenAPIResponse,
    OpenAPIType,
    Operation,
    RequestBody,
    Schema,
    SecurityScheme,
)

from saveends.web.problems import KINDS, AnyRequest, Problem


def config() -> OpenAPIConfig:
    """JSON only: Litestar's documentation pages load from a CDN."""
    key = SecurityScheme("http", scheme="bearer", description="The game master's key.")
    seat = SecurityScheme("http", scheme="bearer", description="The token of a player's seat.")
    return OpenAPIConfig(
        title="Save Ends",
        version=version("saveends"),
        description="Run fights, with their conditions, in the games that Save Ends knows.",
        components=Components(security_schemes={"key": key, "seat": seat}),
        security=[{"key": []}],
        use_handler_docstrings=True,
        operation_id_creator=lambda handler, *_: handler.handler_name,
        render_plugins=[JsonRenderPlugin()],
    )


@dataclass
class TakesFile(Operation):
    """A route whose body is a file, which Litestar cannot tell from its handler."""

    def __post_init__(self) -> None:
        file = OpenAPIMediaType(Schema(type=OpenAPIType.STRING, format=OpenAPIFormat.BINARY))
        self.request_body = RequestBody({"application/octet-stream": file}, required=True)


@dataclass
class GivesExport(Operation):
    """A route that answers with JSON or with Markdown."""

    def __post_init__(self) -> None:
        kinds = {"application/json": OpenAPIType.OBJECT, "text/markdown": OpenAPIType.STRING}
        content = {name: OpenAPIMediaType(Schema(type=kind)) for name, kind in kinds.items()}
        self.responses = {
            **(self.responses or {}),
            "200": OpenAPIResponse("The file.", content=content),
        }


def problems(*statuses: int) -> dict[int, ResponseSpec]:
    """These answers, and those that any request can get."""
    return {
        status: ResponseSpec(
            Problem, generate_examples=False, description="`{}`: {}".format(*KINDS[status])
        )
        for status in sorted({400, 401, 403, 503, *statuses})
    }


@get("/openapi.json", sync_to_thread=True)
def openapi(request: AnyRequest) -> Response[str]:
    """The description. It holds no secret, so it needs no key."""
    text = json.dumps(request.app.openapi_schema.to_schema())
    # Litestar writes a union as oneOf, which rejects a value that fits two of its types, as
    # any whole number does. And it spells out module paths in the name of a generic type.
    text = re.sub(r"saveends(?:\.[a-z_]+)+\.(?=[A-Z])", "", text.replace('"oneOf"', '"anyOf"'))
    return Response(text, media_type="application/json")
