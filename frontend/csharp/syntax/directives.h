// C#'s preprocessing directives.
#pragma once

#include "frontend/csharp/syntax/settings.h"
#include "frontend/scanner.h"

#include <llvm/ADT/StringSet.h>

#include <optional>
#include <vector>

namespace funarg::frontend::csharp {

/// Obeys conditional compilation, with the symbols of a release build, and ignores what only advises tools.
class Directives {
public:
  Directives(Scanner& scanner, const Settings& settings);

  /// Steps over the directive at the scanner's `#`, and over any text that it turns off.
  void read();
  /// Fails if an `#if` is still open.
  void finish() const;
  std::vector<std::string> symbols() const { return {symbols_.keys().begin(), symbols_.keys().end()}; }
  /// The first `#line`, if there is one. Positions ignore it.
  std::optional<ir::SourceLoc> renumbering() const { return renumbering_; }

private:
  struct Conditional {
    ir::SourceLoc where;
    bool isSettled; ///< No later branch may be taken.
    bool isActive = false;
    bool sawElse = false;
  };

  bool isActive() const { return open_.empty() || open_.back().isActive; }
  void readLine();
  void readBranch(std::string_view name, ir::SourceLoc where);
  bool readOr();
  bool readAnd();
  bool readEquality();
  bool readOperand();
  std::string_view readWord();
  bool accept(std::string_view symbol);

  Scanner& scanner_;
  llvm::StringSet<> symbols_;
  std::vector<Conditional> open_;
  std::optional<ir::SourceLoc> renumbering_;
  unsigned depth_ = 0;
};

} // namespace funarg::frontend::csharp
