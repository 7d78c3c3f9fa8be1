#include "frontend/lam/coverage.h"

#include "frontend/scanner.h"

#include <algorithm>

namespace funarg::frontend::lam {
namespace {

/// The patterns of one arm that are still to be looked at. Rows share their tails.
struct Cell {
  const Pattern* pattern; ///< Null matches anything.
  const Cell* rest;
  bool canFail; ///< Whether any pattern from here on is more than a variable.
};
using Row = const Cell*;

/// A missing value for each column, last column first.
using Witness = std::optional<std::vector<std::string>>;

/// One of the forms that the values of a column can have.
struct Form {
  std::string_view name;
  size_t arity = 0;
};

/// The forms of the type that `pattern` matches, or none for an integer, whose literals never cover it.
std::vector<Form> formsOf(const Pattern& pattern) {
  if (pattern.as<TuplePattern>()) return {{"", pattern.parts().size()}};
  if (const auto* constant = pattern.as<ir::Constant>())
    return constant->type == ir::boolType ? std::vector<Form>{{"false"}, {"true"}} : std::vector<Form>{};
  std::vector<Form> forms;
  for (const Constructor& each : pattern.as<CasePattern>()->constructor->owner->constructors)
    forms.push_back({each.name.text, each.fields.size()});
  return forms;
}

int64_t formIndexOf(const Pattern& pattern) {
  if (const auto* constant = pattern.as<ir::Constant>()) return constant->bits;
  return pattern.as<CasePattern>() ? pattern.as<CasePattern>()->constructor->index : 0;
}

/// Replaces the witness's first `form.arity` columns with one that holds them.
void wrap(std::vector<std::string>& columns, const Form& form) {
  constexpr size_t longEnough = 200;
  std::string parts;
  for (size_t index = 0; index < form.arity; ++index, columns.pop_back()) parts += (index ? ", " : "") + columns.back();
  if (parts.size() > longEnough) parts = "...";
  columns.push_back(std::string(form.name) + (form.arity > 0 || form.name.empty() ? "(" + parts + ")" : ""));
}

class Search {
public:
  Search(Effort& effort, SourceLoc where) : effort_(effort), where_(where) {}

  Row push(const Pattern* pattern, Row rest) {
    spend(1);
    if (pattern && (pattern->as<Wildcard>() || pattern->as<Local>())) pattern = nullptr;
    cells_.push_back({pattern, rest, pattern || (rest && rest->canFail)});
    return &cells_.back();
  }

  Witness findMissing(const std::vector<Row>& given, size_t width) {
    const NestingGuard guard(depth_, where_);
    std::vector<Row> rows;
    for (const Row row : given) addAlternatives(row, rows);
    spend(rows.size());
    if (rows.empty()) return std::vector<std::string>(width, "_");
    if (std::ranges::any_of(rows, [](Row row) { return !row || !row->canFail; })) return std::nullopt;

    std::map<int64_t, std::vector<Row>> rowsByForm;
    std::vector<Row> defaults;
    for (const Row row : rows) {
      if (row->pattern)
        rowsByForm[formIndexOf(*row->pattern)].push_back(row);
      else
        defaults.push_back(row->rest);
    }
    const std::vector<Form> forms =
        rowsByForm.empty() ? std::vector<Form>() : formsOf(*rowsByForm.begin()->second.front()->pattern);
    spend(forms.size());
    if (forms.empty() || rowsByForm.size() < forms.size()) {
      // Some form is in no row, so only the rows that take anything here can cover it.
      Witness witness = findMissing(defaults, width - 1);
      if (witness) addAbsentForm(*witness, rowsByForm, forms);
      return witness;
    }
    for (const auto& [index, ownRows] : rowsByForm) {
      const Form& form = forms[index];
      if (Witness witness = findMissing(open(form, ownRows, defaults), width - 1 + form.arity)) {
        wrap(*witness, form);
        return witness;
      }
    }
    return std::nullopt;
  }

private:
  /// Adds a row for each alternative in the first column.
  void addAlternatives(Row row, std::vector<Row>& rows) {
    const auto* alternatives = row && row->pattern ? row->pattern->as<Alternatives>() : nullptr;
    if (!alternatives) return rows.push_back(row);
    for (const Pattern& choice : alternatives->choices) addAlternatives(push(&choice, row->rest), rows);
  }

  /// The rows that match `form`, with its parts in place of their first column.
  std::vector<Row> open(const Form& form, const std::vector<Row>& ownRows, const std::vector<Row>& defaults) {
    std::vector<Row> opened;
    for (const Row row : ownRows) {
      Row& made = opened.emplace_back(row->rest);
      for (size_t index = form.arity; index-- > 0;) made = push(&row->pattern->parts()[index], made);
    }
    for (const Row rest : defaults) {
      Row& made = opened.emplace_back(rest);
      for (size_t index = 0; index < form.arity; ++index) made = push(nullptr, made);
    }
    return opened;
  }

  static void addAbsentForm(std::vector<std::string>& columns, const std::map<int64_t, std::vector<Row>>& rowsByForm,
                            const std::vector<Form>& forms) {
    int64_t absent = 0;
    while (rowsByForm.contains(absent)) ++absent;
    if (forms.empty()) return columns.push_back(rowsByForm.empty() ? "_" : std::to_string(absent));
    columns.insert(columns.end(), forms[absent].arity, "_");
    wrap(columns, forms[absent]);
  }

  void spend(size_t steps) {
    effort_.spend(steps, where_);
    steps_ += steps;
    if (steps_ > maxCoverageSteps)
      fail(where_,
           "these patterns are too intricate to check that they cover every case; split them up, or end with `_`");
  }

  Effort& effort_;
  SourceLoc where_;
  std::deque<Cell> cells_;
  size_t steps_ = 0;
  unsigned depth_ = 0;
};

} // namespace

std::optional<std::string> findMissingCase(const std::vector<const Pattern*>& patterns, Effort& effort,
                                           SourceLoc where) {
  Search search(effort, where);
  std::vector<Row> rows;
  for (const Pattern* pattern : patterns) rows.push_back(search.push(pattern, nullptr));
  const Witness witness = search.findMissing(rows, 1);
  if (!witness) return std::nullopt;
  return witness->front();
}

} // namespace funarg::frontend::lam
