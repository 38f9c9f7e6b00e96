/* Usage: job ACTION... -- COMMAND...
	  job child

   The first form starts COMMAND as a job, as a shell would, and waits for it to
   print its process id.  It then does each ACTION, printing what comes of it:

     pid:N, group:N, own:N  send signal N to the process that we started, to its
			    group, or to the one that printed its id
     line		    copy a line of its output
     wait		    wait for it to stop or end

   The second is such a command.  It prints the signals that it gets.  */

#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static int
child (void)
{
  sigset_t caught;
  sigemptyset (&caught);
  const int numbers[]
    = { SIGHUP, SIGUSR1, SIGALRM, SIGWINCH, SIGRTMIN, SIGRTMIN + 1 };
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
    sigaddset (&caught, numbers[i]);
  sigprocmask (SIG_BLOCK, &caught, NULL);
  dprintf (STDOUT_FILENO, "%d\n", getpid ());
  for (;;)
    {
      int number = sigwaitinfo (&caught, NULL);
      if (number > 0)
	dprintf (STDOUT_FILENO, "got %d\n", number);
    }
}

int
main (int argc, char **argv)
{
  if (argc == 2)
    return child ();
  char **command = argv;
  while (strcmp (*command++, "--") != 0)
    continue;
  int ends[2];
  if (pipe (ends))
    return 1;
  pid_t pid = fork ();
  if (!pid)
    {
      setpgid (0, 0);
      for (int number = 1; number < NSIG; number++)
	signal (number, SIG_DFL);
      dup2 (ends[1], STDOUT_FILENO);
      execvp (*command, command);
      return 127;
    }
  close (ends[1]);
  FILE *output = fdopen (ends[0], "r");
  char line[100];
  if (!fgets (line, sizeof line, output))
    return 1;
  pid_t own = atoi (line);
  for (char **action = argv + 1; action < command - 1; action++)
    {
      int status;
      if (strchr (*action, ':'))
	kill (**action == 'p'	? pid
	      : **action == 'g' ? -pid
				: own,
	      atoi (strchr (*action, ':') + 1));
      else if (**action == 'l')
	fputs (fgets (line, sizeof line, output) ? line : "end of file\n",
	       stdout);
      else if (waitpid (pid, &status, WUNTRACED) == pid)
	printf ("status %#x\n", status);
    }
  return 0;
}
