from jupyter_server.base.handlers import JupyterHandler
from tornado.websocket import WebSocketHandler

class VoilaKernelWebsocketHandler(WebSocketHandler, JupyterHandler):
    kernel_id: str
    async def open(self, *args: str, **kwargs: str) -> None: ...
