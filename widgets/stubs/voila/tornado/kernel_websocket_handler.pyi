from tornado.websocket import WebSocketHandler

class VoilaKernelWebsocketHandler(WebSocketHandler):
    kernel_id: str
    async def open(self, *args: str, **kwargs: str) -> None: ...
