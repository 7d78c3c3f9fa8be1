// How programs are loaded, compiled, run and measured, as plain data.
#pragma once

#include "jit/jit.h"

#include <functional>

namespace funarg::lab {

enum class Language : uint8_t { Lam, CSharp };

struct Options {
  std::optional<Language> language; ///< Without one, each file's extension decides.

  unsigned optLevel = 2;
  std::optional<ir::Layout> layout; ///< Without one, the language decides.
  bool announceSymbols = false;

  ir::Invocation invocation = jit::affordableInvocation();
  double timeoutSeconds = 30; ///< For comparing and explaining.
  uint64_t nurseryBytes = 0;
  jit::GcStress stress = jit::GcStress::Off;

  // For comparing.
  std::optional<unsigned> runs;
  std::optional<double> timeSeconds;
  std::vector<int64_t> sweep;
  bool keepsListings = false;           ///< Whether results hold the IR and the remarks, which the HTML report shows.
  std::optional<std::string> drawnLine; ///< `[FILE:]LINE`, where pictures of the heap are taken.
  /// If set, it is told what is under way, and how much of that is done, from 0 to 1.
  std::function<void(double fraction, const std::string& activity)> onProgress;
};

} // namespace funarg::lab
