/* Usage: deny {perf|ptrace|both} COMMAND...
   Run COMMAND with those system calls forbidden, as some containers do.  */

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

int
main (int argc, char **argv)
{
  if (argc < 3)
    return 2;
  unsigned first
    = strcmp (argv[1], "ptrace") ? SYS_perf_event_open : SYS_ptrace;
  unsigned second = strcmp (argv[1], "perf") ? SYS_ptrace : first;
  struct sock_filter filter[] = {
    BPF_STMT (BPF_LD | BPF_W | BPF_ABS, 0),
    BPF_JUMP (BPF_JMP | BPF_JEQ | BPF_K, first, 2, 0),
    BPF_JUMP (BPF_JMP | BPF_JEQ | BPF_K, second, 1, 0),
    BPF_STMT (BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    BPF_STMT (BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
  };
  struct sock_fprog program = { sizeof filter / sizeof filter[0], filter };
  if (!prctl (PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
      && !prctl (PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program))
    execvp (argv[2], argv + 2);
  return 127;
}
