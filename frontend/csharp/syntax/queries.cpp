// Parses a query as the calls that the C# specification defines it by, so that no later stage knows queries.
//
//     from a in xs  let b = f(a)  where b > 0  select a + b
//     xs.Select(a => new { a, b = f(a) }).Where(t => t.b > 0).Select(t => t.a + t.b)
//
// `t` is a transparent identifier. The lambdas' bodies stay as they were written, with `b` and not `t.b`: the parameter
// lists the variables that are reached through it, and the binder finds them there.
#include "frontend/csharp/syntax/grammar.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp::grammar {

using namespace ast;

namespace {

/// Each clause's lambda lists every variable with its path, so the size of a query's tree is cubic in its length.
constexpr unsigned maxClauses = 200;

/// What a lambda is given for each item of a sequence: one range variable, or a transparent identifier.
struct Item {
  Name name;
  std::vector<RangeVariable> variables; ///< Empty for a range variable.
};

/// `T name in sequence`, with the cast applied.
struct Source {
  Item item;
  ExprPtr sequence;
};

template <class... Values> std::vector<Argument> argumentsOf(Values... values) {
  std::vector<Argument> arguments;
  (arguments.push_back({.value = std::move(values)}), ...);
  return arguments;
}

ExprPtr makeCall(ExprPtr receiver, Name method, std::vector<Argument> arguments, TypePtr typeArgument = nullptr) {
  const SourceLoc where = receiver->where;
  MemberAccess callee{std::move(receiver), std::move(method)};
  if (typeArgument) callee.typeArguments.push_back(std::move(typeArgument));
  return makeExpr(where, Invocation{makeExpr(where, std::move(callee)), std::move(arguments)});
}

ExprPtr makeLambda(std::initializer_list<const Item*> items, ExprPtr body) {
  const SourceLoc where = body->where;
  Lambda lambda{.body = {.expression = std::move(body)}};
  for (const Item* item : items)
    lambda.parameters.push_back({.name = item->name, .isRangeVariable = true, .rangeVariables = item->variables});
  return makeExpr(where, std::move(lambda));
}

/// Holds the calls for the clauses read so far, and the item that they produce.
class QueryParser {
public:
  explicit QueryParser(Cursor& in) : in_(in) {}

  // query = 'from' source body ('into' name body)*
  ExprPtr parse() {
    in_.advance();
    Source first = parseSource();
    item_ = std::move(first.item);
    calls_ = std::move(first.sequence);
    parseQueryBody();
    while (in_.accept("into")) {
      item_ = {in_.takeName()};
      parseQueryBody();
    }
    return std::move(calls_);
  }

private:
  // body = (from | let | 'where' expression | join | orderby)* (select | group)
  void parseQueryBody() {
    bool hasClauses = false;
    for (; !in_.atAny({"select", "group"}); hasClauses = true) {
      if (!in_.atAny({"from", "let", "where", "join", "orderby"}))
        reject(in_.here(), "CS0742", "a query ends in `select` or `group`");
      const std::string_view keyword = beginClause();
      if (keyword == "let")
        parseLet();
      else if (keyword == "where")
        call("Where", parseSelector());
      else if (keyword == "orderby")
        parseOrderings();
      else if (keyword == "from" ? parseFrom() : parseJoin())
        return;
    }
    if (beginClause() == "group") return parseGroup();
    // A query that only selects its item still calls `Select`, so that it never gives out its source.
    Selector selector = parseSelectorOrItem();
    if (!selector.isItem || !hasClauses) call("Select", std::move(selector.lambda));
  }

  // source = type? name 'in' expression
  Source parseSource() {
    TypePtr type = in_.at("in", 1) ? nullptr : parseType(in_);
    Source source{{in_.takeName()}};
    in_.expect("in");
    source.sequence = parseExpression(in_);
    if (!type) return source;
    const Name cast{"Cast", type->where};
    source.sequence = makeCall(std::move(source.sequence), cast, {}, std::move(type));
    return source;
  }

  // from = 'from' source
  /// Returns whether it also took the `select`.
  bool parseFrom() {
    Source source = parseSource();
    return callWithPairs("SelectMany", source.item, makeLambda({&item_}, std::move(source.sequence)));
  }

  // join = 'join' source 'on' expression 'equals' expression ('into' name)?
  /// Returns whether it also took the `select`.
  bool parseJoin() {
    Source inner = parseSource();
    expectWord("on", "CS0743");
    ExprPtr outerKey = parseSelector();
    expectWord("equals", "CS0744");
    ExprPtr innerKey = makeLambda({&inner.item}, parseExpression(in_));
    const bool isGrouped = in_.accept("into");
    return callWithPairs(isGrouped ? "GroupJoin" : "Join", isGrouped ? Item{in_.takeName()} : inner.item,
                         std::move(inner.sequence), std::move(outerKey), std::move(innerKey));
  }

  // let = 'let' name '=' expression
  void parseLet() {
    const Item variable{in_.takeName()};
    requireNew(variable.name);
    in_.expect("=");
    call("Select", makeLambda({&item_}, makePair(variable, parseExpression(in_))));
    extendItem(variable);
  }

  // orderby = 'orderby' ordering (',' ordering)*
  // ordering = expression ('ascending' | 'descending')?
  void parseOrderings() {
    for (std::string method = "OrderBy";; method = "ThenBy") {
      ExprPtr key = parseSelector();
      if (!in_.accept("ascending") && in_.accept("descending")) method += "Descending";
      call(method, std::move(key));
      if (!in_.at(",")) return;
      beginClause();
    }
  }

  // group = 'group' expression 'by' expression
  void parseGroup() {
    Selector element = parseSelectorOrItem();
    expectWord("by", "CS0745");
    if (element.isItem)
      call("GroupBy", parseSelector());
    else
      call("GroupBy", parseSelector(), std::move(element.lambda));
  }

  /// Calls a method whose last argument combines the item with `variable`. If the `select` comes next, that argument is
  /// its expression and this returns true. Otherwise the two go on as a pair.
  template <class... Arguments> bool callWithPairs(const char* method, const Item& variable, Arguments... arguments) {
    requireNew(variable.name);
    const bool isLast = in_.accept("select");
    ExprPtr result = isLast ? parseExpression(in_) : makePair(variable, read(variable, variable.name.where));
    call(method, std::move(arguments)..., makeLambda({&item_, &variable}, std::move(result)));
    if (!isLast) extendItem(variable);
    return isLast;
  }

  template <class... Arguments> void call(const std::string& method, Arguments... arguments) {
    calls_ = makeCall(std::move(calls_), {method, clause_}, argumentsOf(std::move(arguments)...));
    in_.deepen(); // The member access,
    in_.deepen(); // and the invocation.
  }

  struct Selector {
    ExprPtr lambda;
    bool isItem; ///< Whether its body is the bare name of the item. `(x)` is not.
  };

  Selector parseSelectorOrItem() {
    const size_t start = in_.next();
    ExprPtr body = parseExpression(in_);
    const auto* identifier = body->as<Identifier>();
    const bool isItem = identifier && identifier->name == item_.name.text && in_.next() == start + 1;
    return {makeLambda({&item_}, std::move(body)), isItem};
  }

  ExprPtr parseSelector() { return parseSelectorOrItem().lambda; }

  static ExprPtr read(const Item& item, SourceLoc where) { return makeExpr(where, Identifier{item.name.text}); }

  /// `new { item, variable = value }`.
  ExprPtr makePair(const Item& variable, ExprPtr value) const {
    const SourceLoc where = variable.name.where;
    AnonymousObject pair;
    pair.members.push_back({.name = {item_.name.text, where}, .value = read(item_, where)});
    pair.members.push_back({.name = variable.name, .value = std::move(value)});
    return makeExpr(where, std::move(pair));
  }

  /// Makes the item a transparent identifier for the pair. Its name is the C# compiler's, less a leading `<>h`.
  void extendItem(const Item& variable) {
    std::vector<RangeVariable> variables = std::move(item_.variables);
    if (variables.empty()) variables.push_back({item_.name});
    for (RangeVariable& earlier : variables) earlier.path.insert(earlier.path.begin(), item_.name.text);
    variables.push_back({variable.name, {variable.name.text}});
    item_ = {{"__TransparentIdentifier" + std::to_string(pairCount_++), clause_}, std::move(variables)};
  }

  void requireNew(const Name& name) const {
    const auto isSame = [&](const RangeVariable& other) { return other.name.text == name.text; };
    if (name.text == item_.name.text || llvm::any_of(item_.variables, isSame))
      reject(name.where, "CS1930", "the query already has a variable " + quote(name.text));
  }

  std::string_view beginClause() {
    clause_ = in_.here();
    if (++clauseCount_ > maxClauses) in_.refuse("a query of more than " + std::to_string(maxClauses) + " clauses is");
    return in_.advance().spelling;
  }

  void expectWord(const std::string& word, const char* code) {
    if (!in_.accept(word)) reject(in_.here(), code, "expected " + quote(word) + " in this query");
  }

  Cursor& in_;
  ExprPtr calls_;
  Item item_;
  SourceLoc clause_; ///< Where the clause that is being read starts. Its call is reported there.
  unsigned clauseCount_ = 0, pairCount_ = 0;
};

} // namespace

ExprPtr parseQuery(Cursor& in) {
  const Cursor::Level level(in);
  const Cursor::QueryScope scope(in);
  const SourceLoc where = in.here();
  ExprPtr query = QueryParser(in).parse();
  query->where = where;
  return query;
}

} // namespace funarg::frontend::csharp::grammar
