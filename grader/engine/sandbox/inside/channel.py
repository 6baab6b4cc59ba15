"""Messages on a socket that carry open files too. It uses `_socket`, since `socket` takes too long to import."""

import _socket
import marshal
import os
import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_FILES = 3


def receive(channel: _socket.socket, most: int) -> tuple[bytes, list[int]]:
    data, extras, _, _ = channel.recvmsg(most, _socket.CMSG_SPACE(4 * _MOST_FILES))
    fds = [fd for _, _, packed in extras for (fd,) in struct.iter_unpack("i", packed)]
    for fd in fds:
        os.set_inheritable(fd, False)
    return data, fds


def send_file(channel: _socket.socket, fd: int) -> None:
    channel.sendmsg([b"\0"], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, struct.pack("i", fd))])


def receive_message(channel: _socket.socket) -> "tuple[Any, list[int]]":
    """Reads one message, and the open files sent with it. It is eight bytes of length, then a marshalled value."""
    header, fds = receive(channel, 8)
    size, body = int.from_bytes(header, "big"), bytearray()
    while len(body) < size and (chunk := channel.recv(size - len(body))):
        body += chunk
    if not header or len(body) < size:
        raise ConnectionError
    return marshal.loads(body), fds
