from collections.abc import AsyncIterator

from tornado.web import RequestHandler

class VoilaHandler(RequestHandler):
    def get_generator(self) -> AsyncIterator[str]: ...
