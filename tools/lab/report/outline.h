// What a report says to people, as tables and sentences. The terminal, Markdown and HTML differ only in their markup.
#pragma once

#include "tools/lab/measure/results.h"

namespace funarg::lab {

enum class Tone : uint8_t { Plain, Good, Bad, Faint };

struct Cell {
  std::string text;
  Tone tone = Tone::Plain;
};

/// The first column holds names, and the others figures, the most important first. A row may be short.
struct Table {
  std::vector<std::string> header;
  std::vector<std::vector<Cell>> rows;
};

struct Section {
  std::string title;
  std::vector<Table> tables;
  std::vector<std::string> notes;
  std::string verdict; ///< One sentence on what won, or empty.
};

using Outline = std::vector<Section>;

Outline outline(const Report& report, bool withDetails);

Section describeComparison(const Comparison& comparison, bool withDetails);
/// Takes the comparisons of one file.
Section describeSweep(llvm::ArrayRef<Comparison> sweep);
/// The geometric mean and the worst case of each strategy. The comparisons have one setting.
Section describeAll(llvm::ArrayRef<const Comparison*> comparisons);
/// For each setting, its comparisons. They are of the same programs, in the same order.
using BySetting = std::vector<std::vector<const Comparison*>>;
/// Each strategy's ratio and rank in each setting, and where the ranking changes.
Section describeSettings(const BySetting& settings);
/// The sections that sum up several files or several settings.
Outline summariesOf(const Report& report);

/// The file's name, and its setting unless that is the default.
std::string titleOf(const Comparison& comparison);
/// What the ratios of these comparisons are against.
std::string commonBaseline(llvm::ArrayRef<const Comparison*> comparisons);
/// The comparisons of each file in each setting: one, or one for each value of a sweep.
std::vector<llvm::ArrayRef<Comparison>> groupByFile(const Report& report);
/// A ratio with its margin, or "same" if its interval holds 1.
Cell ratioCell(const std::optional<Estimate>& ratio, bool hasInterval);
/// What to say once, next to figures about C#.
std::string whoseFigures(ir::Layout layout);
/// The first comparison of C#, or null.
const Comparison* firstOfCSharp(const Report& report);
/// How a result's time stands to the baseline's.
Tone toneOf(const Result& result);
const char* cssClassOf(Tone tone);
/// The width of each column, once `escape` has been applied to its text.
std::vector<size_t> columnWidths(const Table& table, std::string (*escape)(llvm::StringRef));

} // namespace funarg::lab
