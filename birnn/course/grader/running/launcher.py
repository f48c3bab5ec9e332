"""Se aísla a sí mismo, y pasa a ser la orden que recibe. Sus hijos heredan el aislamiento.

nono limita los archivos y la red, con Landlock en Linux y con Seatbelt en macOS. Landlock deja
fuera los sockets de Unix (como el de Docker), los permisos y las fechas de un archivo y, antes
de Linux 6.12, las señales. De eso se ocupa seccomp, con una lista de llamadas al sistema.

Se ejecuta como script, y si algo falla no llega a ejecutar la orden.
"""

import errno
import fcntl
import json
import os
import socket
import sys
import termios
from pathlib import Path

import nono_py

# Las que solo afectan al propio proceso, o a archivos que ya vigila Landlock.
ALLOWED = """
    read readv pread64 preadv write writev pwrite64 pwritev lseek sendfile copy_file_range
    open openat creat close close_range dup dup2 dup3 pipe pipe2 memfd_create
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2
    getdents getdents64 readlink readlinkat getcwd chdir fchdir umask
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 link linkat symlink symlinkat
    truncate ftruncate fallocate fadvise64 fsync fdatasync flock
    brk mmap munmap mremap mprotect madvise msync mincore membarrier mbind get_mempolicy
    clone clone3 fork vfork execve exit exit_group wait4 waitid restart_syscall
    futex rseq set_robust_list set_tid_address arch_prctl prctl sched_yield sched_getaffinity
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait sigaltstack
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    sendto recvfrom sendmsg recvmsg shutdown getsockname getpeername getsockopt
    time times gettimeofday clock_gettime clock_getres clock_nanosleep nanosleep
    alarm pause setitimer getitimer getrandom getrusage getrlimit setrlimit sysinfo uname getcpu
    getpid getppid gettid getpgid getpgrp getsid getuid geteuid getgid getegid getgroups
    getresuid getresgid
"""
# No hacen nada, y no dan error: `shutil.copy` las usa al copiar un archivo propio.
IGNORED = "chmod fchmod fchmodat utime utimes utimensat listxattr llistxattr flistxattr"


def restrict_files(read: list[str], write: str) -> None:
    allowed = nono_py.CapabilitySet()
    for path in read:
        allow = allowed.allow_path if Path(path).is_dir() else allowed.allow_file
        allow(path, nono_py.AccessMode.READ)
    allowed.allow_path(write, nono_py.AccessMode.READ_WRITE)
    allowed.allow_file(os.devnull, nono_py.AccessMode.READ_WRITE)
    allowed.block_network()
    nono_py.apply(allowed)


def restrict_calls(signals_are_confined: bool) -> None:
    """A las que no están en ninguna lista se les contesta que no existen."""
    import pyseccomp as seccomp

    calls = seccomp.SyscallFilter(seccomp.ERRNO(errno.ENOSYS))

    def allow_only(name: str, argument: int, *values: int) -> None:
        for value in values:
            calls.add_rule(seccomp.ALLOW, name, seccomp.Arg(argument, seccomp.EQ, value))

    for name in ALLOWED.split():
        calls.add_rule(seccomp.ALLOW, name)
    for name in IGNORED.split():
        calls.add_rule(seccomp.ERRNO(0), name)
    calls.add_rule(seccomp.ERRNO(errno.EACCES), "socket")
    # asyncio habla consigo mismo por un par de sockets, que así no pueden cambiar de destino.
    allow_only("socketpair", 1, socket.SOCK_STREAM, socket.SOCK_STREAM | socket.SOCK_CLOEXEC)
    allow_only("prlimit64", 0, 0)  # el proceso 0 es uno mismo
    allow_only("ioctl", 1, termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO, termios.TCGETS)
    allow_only("fcntl", 1, fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_SETFL)
    allow_only("fcntl", 1, fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETLK, fcntl.F_SETLK)
    for name in ("kill", "tgkill"):
        if signals_are_confined:
            calls.add_rule(seccomp.ALLOW, name)
        else:
            allow_only(name, 0, 0, os.getpid())
    calls.load()


def main() -> None:
    rules, *command = sys.argv[1:]
    if sys.platform == "linux":
        import pyseccomp  # noqa: F401 (al cargarse busca su biblioteca, y luego no podría)
    restrict_files(**json.loads(rules))
    if sys.platform == "linux":
        restrict_calls(nono_py.detect_abi().has_scoping)
    os.execv(command[0], command)


if __name__ == "__main__":
    main()
