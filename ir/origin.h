// What a piece of IR stands for in the source.
//
// An origin is a small value in the `where` of every statement, block, function, variable, record and field. So code
// that copies or moves IR keeps origins without trying to, and a copy has the origin of its original.
#pragma once

#include "ir/ids.h"

namespace funarg::ir {

/// A position in the program's source, counted from 1 in lines and characters. The default is no position.
struct SourceLoc {
  uint32_t line = 0;
  uint32_t column = 0;

  explicit constexpr operator bool() const { return line != 0; }
  friend constexpr auto operator<=>(SourceLoc, SourceLoc) = default;
};

/// Names one expression, scope or declaration of the source. All instantiations of generic code share its ids.
using OriginId = Id<struct OriginTag>;

/// Whose code it is, which decides the line that its allocations, indirect calls and failures are reported at.
enum class Author : uint8_t {
  Compiler, ///< Made up by funarg, or read from a dump. It is reported at its own position, if it has one.
  User,     ///< It is reported at its own position, and so is the library code that it calls.
  Library,  ///< It has no position, and is reported at the innermost call that the user wrote.
};

/// The position is for showing to people. To ask whether two things are the same, compare ids.
struct Origin : SourceLoc {
  OriginId id;
  Author author = Author::Compiler;

  constexpr Origin() = default;
  constexpr Origin(uint32_t line, uint32_t column) : SourceLoc{line, column} {}
  constexpr Origin(SourceLoc position, OriginId id = {}, Author author = Author::Compiler)
      : SourceLoc(position), id(id), author(author) {}

  constexpr SourceLoc position() const { return {line, column}; }
  constexpr bool isUsers() const { return author == Author::User; }
  constexpr bool isLibrary() const { return author == Author::Library; }
  friend constexpr auto operator<=>(const Origin&, const Origin&) = default;
};

/// For a function that a pass makes up to serve `first` and others like it. It has no position, since it is shared.
constexpr Origin madeUpFor(Origin first) { return {SourceLoc{}, first.id}; }

} // namespace funarg::ir
