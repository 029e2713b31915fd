"""TLS 1.3 in front of a loopback relay, as a reverse proxy gives it."""

import asyncio
import ssl
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import trustme


@contextmanager
def tls_front(url, authority_file):
    """Yields a `wss` URL for the relay, and writes the certificate to trust to `authority_file`.

    The front sends session tickets after each handshake, and never hangs up on a client.
    """
    authority = trustme.CA()
    authority.cert_pem.write_to_path(authority_file)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    authority.issue_cert("127.0.0.1").configure_cert(context)
    loop = asyncio.new_event_loop()
    stop = asyncio.Event()
    writers = []

    async def copy(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)

    async def serve(client_reader, client_writer):
        reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(url).port)
        writers.extend([client_writer, writer])
        with suppress(asyncio.CancelledError):
            await asyncio.gather(copy(client_reader, writer), copy(reader, client_writer))

    async def run():
        await stop.wait()
        server.close()
        for writer in writers:
            writer.transport.abort()

    def run_in_thread():
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(run())

    server = loop.run_until_complete(asyncio.start_server(serve, "127.0.0.1", 0, ssl=context))
    port = server.sockets[0].getsockname()[1]
    thread = threading.Thread(target=run_in_thread, daemon=True)
    thread.start()
    try:
        yield f"wss://127.0.0.1:{port}"
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join()
