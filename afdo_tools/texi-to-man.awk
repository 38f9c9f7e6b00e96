# Make a man page from the Texinfo manual, which keeps to the commands used here.
# GCC's texi2pod.pl is not at hand outside its tree.
# Copyright (C) 2027 Free Software Foundation, Inc.
# This file is part of GCC; see the file COPYING3 for its licence.

# Return TEXT with its @-commands turned into changes of font.
function inline(text,    command, body) {
  gsub (/\\/, "\\e", text)
  gsub (/@@/, "\001", text)
  gsub (/@[{]/, "\002", text)
  gsub (/@[}]/, "\003", text)
  if (in_example)
    gsub (/-/, "\\-", text)
  while (match (text, /@[a-z]+[{][^{}]*[}]/)) {
    command = body = substr (text, RSTART + 1, RLENGTH - 2)
    sub (/[{].*/, "", command)
    sub (/^[a-z]+[{]/, "", body)
    if (command ~ /^(code|command|env|file|option|samp)$/) {
      gsub (/\\?-/, "\\-", body)
      gsub (/\\fR/, "\\fB", body)
    }
    if (command == "dots")
      body = "..."
    else if (command ~ /ref$/)
      body = (command == "xref" ? "See " : command == "pxref" ? "see " : "") \
	     "\\fI" body "\\fR"
    else
      body = (command ~ /^(var|dfn|emph)$/ ? "\\fI" : "\\fB") body "\\fR"
    text = substr (text, 1, RSTART - 1) body substr (text, RSTART + RLENGTH)
  }
  gsub (/\001/, "@", text)
  gsub (/\002/, "{", text)
  gsub (/\003/, "}", text)
  return text ~ /^[.']/ ? "\\&" text : text
}

# Return the line in hand without its first word.
function rest(    text) {
  text = $0
  sub (/^[^ ]+ */, "", text)
  return text
}

BEGIN {
  print "'\\\" t\n.TH AFDO 1 \"\" \"afdo " version "\" GNU\n.nh\n.ad l\n.SH NAME"
  print "afdo \\- make and inspect the profiles that gcc \\-fauto\\-profile reads"
}

/^@chapter / { started = 1; print ".SH " toupper (rest()); next }
!started || /^@(node |c |anchor|bye)/ { next }
/^@section / { print ".SS " rest(); next }
/^@example/ { in_example = 1; print ".RS 4\n.nf"; next }
/^@end example/ { in_example = 0; print ".fi\n.RE"; next }
/^@(table|itemize)/ { list = $1; style = $2; next }
/^@end (table|itemize)/ { list = ""; next }
/^@multitable/ {
  list = $1
  printf ".TS\n"
  for (i = 3; i < NF; i++)
    printf "l "
  print "lx."
  next
}
/^@end multitable/ { list = ""; print ".TE"; next }
/^@(head)?item/ && list == "@multitable" {
  row = inline(rest())
  gsub (/ *@tab */, "\nT}\tT{\n", row)
  print "T{\n" row "\nT}" (/^@head/ ? "\n_" : "")
  next
}
/^@item/ && list == "@itemize" { print ".IP \\(bu 2"; next }
/^@item/ {
  print (/^@itemx/ ? ".TQ" : ".TP") "\n" inline(style "{" rest() "}")
  next
}
/^$/ && !in_example { if (!list) print ".PP"; next }
{ print inline($0) }
