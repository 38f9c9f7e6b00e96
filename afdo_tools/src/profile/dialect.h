/* What differs between the releases of GCC.
   Copyright (C) 2027 Free Software Foundation, Inc.

This file is part of GCC.

GCC is free software; you can redistribute it and/or modify it under
the terms of the GNU General Public License as published by the Free
Software Foundation; either version 3, or (at your option) any later
version.

GCC is distributed in the hope that it will be useful, but WITHOUT ANY
WARRANTY; without even the implied warranty of MERCHANTABILITY or
FITNESS FOR A PARTICULAR PURPOSE.  See the GNU General Public License
for more details.

You should have received a copy of the GNU General Public License
along with GCC; see the file COPYING3.  If not see
<http://www.gnu.org/licenses/>.  */

#ifndef AFDO_PROFILE_DIALECT_H
#define AFDO_PROFILE_DIALECT_H

#include "profile/profile.h"

namespace afdo {

/* GCC 11 to 15 optimize for size what has a smaller count than this.  */
constexpr uint64_t least_hot_count = 2;

/* The way that one release of GCC reads profiles.  */

class dialect
{
public:
  static constexpr unsigned oldest = 11, newest = 16;

  /* The dialect of GCC's major version GCC, or of the nearest that we know.  */
  explicit dialect (unsigned gcc)
    : m_gcc (gcc < oldest   ? +oldest
	     : gcc > newest ? +newest
			    : gcc)
  {
  }

  /* Return the dialect with file version VERSION that is nearest to LIKE.  */
  static dialect of_version (unsigned version, dialect like);

  unsigned gcc () const { return m_gcc; }
  unsigned version () const { return m_gcc >= 16 ? 3 : m_gcc >= 12 ? 2 : 1; }

  /* Return the releases that it stands for, as in "GCC 13 to 15".  */
  const char *name () const;

  /* Return true if GCC looks counts up by discriminator.  */
  bool has_discriminators () const { return m_gcc >= 13; }

  /* Return true if GCC itself merges clones and the instances that it does not
     inline again, and guesses the counts that are missing.  */
  bool is_forgiving () const { return m_gcc >= 16; }

  /* Return true if it can use the targets of indirect calls.  GCC 11 lays their
     histogram out wrongly, promotes nothing, and with -flto can crash.  */
  bool promotes_calls () const { return m_gcc >= 12; }

  /* Return true if it numbers discriminators as OTHER does.  */
  bool same_discriminators (dialect other) const
  {
    return has_discriminators () == other.has_discriminators ()
	   && is_forgiving () == other.is_forgiving ();
  }

  /* Return NAME without the suffixes that it ignores.  GCC 11 to 15 cut every
     name at its first dot, and then only the last of those that are alike has
     any effect.  */
  identifier stem (identifier name) const;

private:
  unsigned m_gcc;
};

/* The profile of a function, with what its binary says of it.  */

struct compiled_function
{
  function_profile counts;
  /* Where it is declared.  */
  identifier path;
  uint32_t line = 0;
  /* The major version of the GCC that compiled it, or 0.  */
  unsigned gcc = 0;
  uint64_t samples = 0;
  /* The source file of its compilation unit.  */
  identifier unit;
  /* The bytes of its code, and how many instructions it executed.  */
  uint64_t size = 0;
  double instructions = 0;
  /* True if another function in the binary has its name.  */
  bool has_namesake = false;
  /* Other functions that share its code.  */
  std::vector<identifier> aliases;
};

/* What a dialect could not hold.  */

struct dialect_losses
{
  /* Functions that could not be told from a hotter one of the same name.  */
  size_t namesakes = 0;
  bool discriminators = false;
  bool first_runs = false;
  bool call_targets = false;
};

/* Return FUNCTIONS as a profile for TARGET; the one that serves it best if
   WITH_HINTS, and otherwise just what was measured.  */
profile make_profile (std::vector<compiled_function> &&functions,
		      dialect target, bool with_hints, dialect_losses &losses);

/* Change SOURCE, which is in the dialect FROM, to be in TARGET, with the hints
   that it needs if WITH_HINTS and with none otherwise.  */
void convert_profile (profile &source, dialect from, dialect target,
		      bool with_hints, dialect_losses &losses);

} // namespace afdo

#endif
