"""Every open page has a kernel of its own: how one is started, and when it is ended."""

import asyncio
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from queue import Empty

from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_core.utils import ensure_async
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.ioloop import IOLoop

KERNEL_NAME = "turnorder"

_ARGUMENTS = (
    *("-P", "-Xfrozen_modules=on", "-m", "ipykernel_launcher", "-f", "{connection_file}"),
    "--HistoryManager.enabled=False",
    "--IPKernelApp.capture_fd_output=False",
    "--IPKernelApp.log_level=CRITICAL",
)


class OwnInterpreter(KernelSpecManager):
    """Knows one kernel, the Python that runs the server, whatever others the user has installed."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        return KernelSpec(
            argv=[sys.executable, *_ARGUMENTS],
            display_name="Turn Order",
            language="python",
            env={"PYDEVD_DISABLE_FILE_VALIDATION": "1"},  # Or the debugger warns on the terminal.
        )


class PromptClient(AsyncKernelClient):
    """Ready as soon as the kernel has answered. Jupyter's client then waits a further 0.2 s for silence."""

    async def wait_for_ready(self, timeout: float | None = None) -> None:
        async with asyncio.timeout(timeout):
            while await self.is_alive():
                self.kernel_info()
                with suppress(Empty):
                    await self.get_shell_msg(timeout=1)
                    await self.get_iopub_msg(timeout=0.05)
                    return
        raise RuntimeError("The kernel ended before it had answered.")


class Kernels(AsyncMappingKernelManager):
    """Ends kernels at once and without ceremony, since a page saves as it goes."""

    _opening: frozenset[str] = frozenset()
    _ending: frozenset[str] = frozenset()

    async def is_running(self, kernel_id: str) -> bool:
        if kernel_id not in self or kernel_id in self._ending:
            return False
        return await ensure_async(self.get_kernel(kernel_id).is_alive())

    def is_attended(self, kernel_id: str) -> bool:
        return bool(self._kernel_connections.get(kernel_id))

    @asynccontextmanager
    async def opening(self, kernel_id: str) -> AsyncIterator[None]:
        """Put off ending a kernel while Voila builds its page, which Voila cannot be told to abandon."""
        self._opening |= {kernel_id}
        try:
            yield
        finally:
            self._opening -= {kernel_id}

    async def end(self, kernel_id: str) -> None:
        """A closing tab says so in several ways, so this may be asked more than once."""
        while kernel_id in self._opening:
            await asyncio.sleep(0.05)
        if kernel_id not in self or kernel_id in self._ending:
            return
        self._ending |= {kernel_id}
        try:
            shut_down: Callable[..., Awaitable[None]] = self.shutdown_kernel
            await shut_down(kernel_id, now=True)
        finally:
            self._ending -= {kernel_id}

    async def end_all(self) -> None:
        self._opening = frozenset()
        await asyncio.gather(*map(self.end, self.list_kernel_ids()), return_exceptions=True)
        while self._ending:
            await asyncio.sleep(0.01)

    def end_if_unattended(self, kernel_id: str, after: float) -> None:
        """End it in so many seconds, unless a page is connected to it by then."""

        async def check() -> None:
            if not self.is_attended(kernel_id):
                await self.end(kernel_id)

        IOLoop.current().call_later(after, check)
