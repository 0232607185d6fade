from collections.abc import AsyncIterator

from jupyter_server.base.handlers import JupyterHandler

class VoilaHandler(JupyterHandler):
    def get_generator(self) -> AsyncIterator[str]: ...
