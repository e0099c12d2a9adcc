"""An HTTPS proxy on loopback that serves a site under a path, as nginx or Caddy would."""

import ssl
import subprocess
import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

PREFIX = "/lab/study"


class _Handler(BaseHTTPRequestHandler):
    def forward(self):
        """It rewrites nothing but the request's path, and tells the site nothing of that."""
        if not self.path.startswith(f"{PREFIX}/"):
            self.server.strays.append(self.path)
            self.send_error(404)
            return
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name: value for name, value in self.headers.items() if name != "Host"}
        with closing(HTTPConnection(self.server.site)) as site:
            site.request(self.command, self.path.removeprefix(PREFIX), body, headers)
            response = site.getresponse()
            self.send_response_only(response.status)
            for name, value in response.getheaders():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(response.read())

    do_GET = do_POST = do_HEAD = forward

    def log_message(self, *_):
        pass


def certificate(folder):
    """A server's TLS context, with a certificate that is signed by itself."""
    file = folder / "localhost.pem"
    options = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    command = ["openssl", *options.split(), "-keyout", file, "-out", file]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(file)
    return context


@contextmanager
def proxied(address, context):
    """Yields the site's outer address, and a list of the requests that missed the prefix."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        server.site, server.strays = urlsplit(address).netloc, []
        thread = threading.Thread(target=server.serve_forever, args=(0.05,))
        thread.start()
        try:
            yield f"https://127.0.0.1:{server.server_port}{PREFIX}/", server.strays
        finally:
            server.shutdown()
            thread.join()
