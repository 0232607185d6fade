from traitlets.config import Application
from voila.configuration import VoilaConfiguration

class Voila(Application):
    cookie_secret: bytes
    labextensions_path: list[str]
    static_paths: list[str]
    voila_configuration: VoilaConfiguration
    def init_settings(self) -> dict[str, object]: ...
    def setup_template_dirs(self) -> None: ...
