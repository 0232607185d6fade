"""Every open page has a kernel of its own: how one is started, and when it is ended."""

import asyncio
import sys
from contextlib import suppress

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.ioloop import IOLoop

KERNEL_NAME = "turnorder"

_ARGUMENTS = (
    *("-P", "-Xfrozen_modules=off", "-m", "ipykernel_launcher", "-f", "{connection_file}"),
    "--HistoryManager.enabled=False",
    "--InteractiveShell.cache_size=3",
    "--IPKernelApp.capture_fd_output=False",
    "--IPKernelApp.log_level=CRITICAL",
)


class OwnInterpreter(KernelSpecManager):
    """Knows one kernel, the Python that runs the server, whatever others the user has installed."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        return KernelSpec(argv=[sys.executable, *_ARGUMENTS], display_name="Turn Order", language="python")


class Kernels(AsyncMappingKernelManager):
    """Ends kernels at once and without ceremony, since a page saves as it goes."""

    _ending: frozenset[str] = frozenset()

    async def is_running(self, kernel_id: str) -> bool:
        return (
            kernel_id in self
            and kernel_id not in self._ending
            and await self.get_kernel(kernel_id).is_alive()
        )

    async def end(self, kernel_id: str) -> None:
        """A closing tab says so in several ways, so this may be asked more than once."""
        if kernel_id not in self or kernel_id in self._ending:
            return
        self._ending |= {kernel_id}
        try:
            with suppress(KeyError):
                await self.shutdown_kernel(kernel_id, now=True)
        finally:
            self._ending -= {kernel_id}

    async def end_all(self) -> None:
        await asyncio.gather(*map(self.end, self.list_kernel_ids()))
        while self._ending:
            await asyncio.sleep(0.01)

    def end_if_unattended(self, kernel_id: str, after: float) -> None:
        """End it in so many seconds, unless a page is connected to it by then."""

        async def check() -> None:
            if not self._kernel_connections.get(kernel_id):
                await self.end(kernel_id)

        IOLoop.current().call_later(after, check)
