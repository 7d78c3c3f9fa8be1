#include "frontend/csharp/listing/inventory.h"

#include "ir/visit.h"

#include <llvm/Support/SaveAndRestore.h>

#include <list>

namespace funarg::frontend::csharp {
namespace {

/// The compiler numbers a scope's own functions before those of the scopes within it.
struct ScopeNode {
  Inventory::OpenedScope opened;
  std::vector<Inventory::Nested> functions;
  std::list<ScopeNode> children;
};

class InventoryTaker {
public:
  explicit InventoryTaker(const StaticLocals& staticLocals) : staticLocals_(staticLocals) {}

  Inventory run(const Function& member) {
    ScopeNode root;
    node_ = &root;
    addBody(member);
    list(root.children.front());
    return std::move(inventory_);
  }

private:
  void list(ScopeNode& node) {
    inventory_.scopes.push_back(node.opened);
    std::ranges::stable_sort(node.functions, {}, [](const Inventory::Nested& each) { return each.function->where; });
    llvm::append_range(inventory_.functions, node.functions);
    node.children.sort(
        [](const ScopeNode& left, const ScopeNode& right) { return left.opened.where < right.opened.where; });
    for (ScopeNode& child : node.children) list(child);
  }

  void addNested(const Function& function, const Expr* value) {
    if (!function.scope || !seen_.insert(&function).second) return;
    node_->functions.push_back({&function, value});
    addBody(function);
  }

  void addBody(const Function& function) {
    const llvm::SaveAndRestore inFunction(function_, &function);
    inScope(function.scope, function.where, /*isStatement=*/true, [&] {
      for (const auto& [parent, local] : llvm::make_range(staticLocals_.equal_range(&function)))
        addNested(*local, nullptr);
      for (const Stmt* stmt : function.body) add(stmt);
    });
  }

  void inScope(const Scope* scope, SourceLoc where, bool isStatement, llvm::function_ref<void()> fill) {
    const bool counts = scope && (scope == function_->scope || scope->declaresLocals());
    const llvm::SaveAndRestore inNode(
        node_, counts ? &node_->children.emplace_back(ScopeNode{{scope, function_, where, isStatement}}) : node_);
    if (scope)
      for (const Function* local : scope->functions) addNested(*local, nullptr);
    fill();
  }

  void add(const Stmt* stmt) {
    if (!stmt) return;
    ir::dispatch(
        stmt->node, [&](const Evaluate& node) { add(node.expression); }, [&](const Return& node) { add(node.value); },
        [&](const Block& node) {
          inScope(node.scope, stmt->where, /*isStatement=*/true, [&] {
            for (const Stmt* inner : node.statements) add(inner);
          });
        },
        [&](const If& node) {
          add(node.condition);
          for (const Stmt* branch : {node.then, node.otherwise}) add(branch);
        },
        [&](const Loop& loop) {
          inScope(loop.scope, stmt->where, /*isStatement=*/false, [&] {
            add(loop.condition);
            add(loop.body);
            for (const Expr* step : loop.steps) add(step);
          });
        },
        [&](const TryCatch& node) {
          add(node.body);
          for (const Catch& clause : node.catches)
            inScope(clause.scope, clause.body->where, /*isStatement=*/false, [&] {
              add(clause.filter);
              add(clause.body);
            });
        },
        [&](const TryFinally& node) {
          for (const Stmt* part : {node.body, node.cleanup}) add(part);
        },
        [](const ir::OneOf<Jump, Arrival, DeadEnd> auto&) {});
  }

  void add(const Expr* expr) {
    if (!expr) return;
    const auto* call = expr->as<Call>();
    if (expr->variable() || expr->as<MethodValue>() || (call && call->callee.function->parent))
      inventory_.mentions.push_back({function_, expr});
    if (const auto* closure = expr->as<Closure>()) return addNested(*closure->function, expr);
    inScope(expr->as<Sequence>() ? expr->as<Sequence>()->scope : nullptr, expr->where, /*isStatement=*/false, [&] {
      for (const Expr* operand : operandsOf(*expr)) add(operand);
    });
  }

  const StaticLocals& staticLocals_;
  Inventory inventory_;
  const Function* function_ = nullptr;
  ScopeNode* node_ = nullptr;
  std::set<const Function*> seen_;
};

} // namespace

Inventory takeInventory(const Function& member, const StaticLocals& staticLocals) {
  return InventoryTaker(staticLocals).run(member);
}

/// Members are in the order of the source. A property counts besides its accessors and its field, and the
/// constructors that nobody wrote come last.
std::vector<std::pair<const Function*, size_t>> numberMembers(Program& program, TypeSymbol& type) {
  constexpr SourceLoc last{UINT32_MAX, UINT32_MAX};
  const Members& members = program.membersOf(&type);
  std::multimap<SourceLoc, const Function*> places;
  if (program.topLevel && program.topLevel->owner == &type) places.emplace(SourceLoc{}, program.topLevel);
  for (const TypeSymbol* nested : type.nested) places.emplace(nested->where, nullptr);
  for (const Field* field : members.fields)
    if (!field->isEvent) places.emplace(field->where, nullptr);
  std::set<SourceLoc> declared;
  for (const Function* function : members.functions) declared.insert(function->where);
  for (const ast::TypeDeclaration* part : type.parts)
    for (const ast::Member& member : part->members) {
      if (const auto* property = std::get_if<ast::Property>(&member)) places.emplace(property->name.where, nullptr);
      // A method that funarg has refused still counts.
      const auto* method = std::get_if<ast::Function>(&member);
      if (method && !method->modifiers.isPartial && !declared.contains(method->name.where))
        places.emplace(method->name.where, nullptr);
    }
  for (const Property* property : members.properties)
    if (property->isEvent && !property->getter->syntax) places.emplace(property->where, nullptr);
  for (const Function* function : members.functions) {
    const bool isImplicit = function->where == type.where && function != members.primaryConstructor;
    places.emplace(isImplicit ? last : function->where, function);
  }
  std::vector<std::pair<const Function*, size_t>> ordinals;
  for (const auto [ordinal, place] : llvm::enumerate(places))
    if (place.second) ordinals.emplace_back(place.second, ordinal);
  return ordinals;
}

} // namespace funarg::frontend::csharp
