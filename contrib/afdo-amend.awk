# Usage: awk -v file=NAME -f afdo-amend.awk CHANGE SOURCE
# Print SOURCE, which is GCC's file NAME, with the edits that CHANGE has for it.
# Copyright (C) 2027 Free Software Foundation, Inc.
# This file is part of GCC; see the file COPYING3 for its licence.
#
# A change is a commit message and then these directives.  The last three are
# followed by the lines to put in.
#
#   @add NAME		The change brings our file NAME.
#   @file NAME		The next edits are to GCC's file NAME.
#   @in TEXT		Look for the next anchor after the line that starts so.
#   @before TEXT	Insert before the line that has TEXT.
#   @after TEXT		Insert after it.
#   @replace N TEXT	Replace it and those that follow, N lines in all.
#
# If the first edit is there already, all are skipped.  If an anchor is missing, it
# is printed on standard error and the status is 1.

NR == FNR && /^@(add|file|in|before|after|replace) / {
  argument = substr ($0, length ($1) + 2)
  reading = 0
  if ($1 == "@file")
    is_ours = argument == file
  else if ($1 == "@in")
    scope = argument
  else if ($1 != "@add")
    {
      if (is_ours)
	{
	  reading = ++edits
	  kind[edits] = $1
	  start[edits] = scope
	  if ($1 == "@replace")
	    {
	      removed[edits] = $2
	      argument = substr (argument, length ($2) + 2)
	    }
	  anchor[edits] = argument
	}
      scope = ""
    }
  next
}

NR == FNR {
  if (reading)
    text[reading] = text[reading] $0 "\n"
  next
}

{
  line[FNR] = $0
  whole = whole $0 "\n"
}

END {
  if (index (whole, text[1]))
    edits = 0
  for (e = 1; e <= edits; e++)
    {
      for (i = 1; i <= FNR && start[e] != "" && index (line[i], start[e]) != 1; i++)
	continue
      while (i <= FNR && !index (line[i], anchor[e]))
	i++
      if (i > FNR)
	{
	  print anchor[e] > "/dev/stderr"
	  exit 1
	}
      i += kind[e] == "@after"
      inserted[i] = inserted[i] text[e]
      for (n = 0; n < removed[e]; n++)
	is_removed[i + n] = 1
    }
  for (i = 1; i <= FNR + 1; i++)
    printf "%s%s", inserted[i], (i > FNR || is_removed[i] ? "" : line[i] "\n")
}
