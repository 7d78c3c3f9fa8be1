// Turns the IR's names, which are only hints, into names that read back: the same text wherever that is possible.
#pragma once

#include "ir/reachability.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

#include <unordered_map>
#include <unordered_set>

namespace funarg::ir::printer {

/// `name` as a variable, function or field is written: in backticks, unless it is a plain lower-case name.
std::string spellName(const std::string& name);

/// Names that must differ.
class NameSet {
public:
  /// `hint`, or if that is taken here or in `other`, the next of `hint_2`, `hint_3`... that is not.
  std::string choose(std::string_view hint, const NameSet* other = nullptr);
  std::string claim(std::string_view hint, const NameSet* other = nullptr) { return add(choose(hint, other)); }
  std::string add(const std::string& name) { return taken_.insert(name).first->getKey().str(); }
  void remove(llvm::StringRef name) { taken_.erase(name); }
  bool contains(llvm::StringRef name) const { return taken_.contains(name); }

private:
  llvm::StringSet<> taken_;
  llvm::StringMap<unsigned> lastNumber_;
};

/// The names of a module's top-level entities. A type or a global is declared once something has asked for its name.
class ModuleNames {
public:
  /// `functions` are the reachable ones, in the order that they are written in.
  ModuleNames(const Module& module, const Reachable& reachable, const std::vector<FuncId>& functions);

  // These are not yet spelled, so that variables can avoid them.
  const std::string& function(FuncId id) const { return functions_.at(id); }
  const std::string& global(GlobalId id);
  /// A case of a variant, or with index 0 a record.
  const std::string& constructor(TypeId type, uint32_t index) { return nominal(type).constructors[index]; }
  bool isTaken(llvm::StringRef name) const { return values_.contains(name); }

  /// Whether `stmt` is a call of the user's that library code may be reported at, so that a dump must keep its
  /// position.
  bool isChargedWithLibraryCode(const Stmt& stmt) const;

  /// What follows the dot, if the function is written as a method of its first parameter. Otherwise empty.
  std::string spellMethod(FuncId id) const { return methods_.contains(id) ? spellName(methods_.at(id)) : ""; }
  const std::string& spell(TypeId type);
  std::string spellField(TypeId aggregate, uint32_t index);
  std::string spellConstructor(TypeId type, uint32_t index);
  const std::string& spell(ClassId id) const { return classes_.at(id); }
  const std::string& spell(SelectorId id) const { return selectors_.at(id); }
  /// The declarations of all that was named, and of the types that those need.
  std::string spellDeclarations();

private:
  struct Nominal {
    std::string name;
    std::vector<std::string> constructors, fields;
    NameSet members;
  };

  void nameMethods(const std::vector<FuncId>& functions);
  void nameClasses(const std::vector<FuncId>& functions);
  std::string declareClasses();
  Nominal& nominal(TypeId type);
  std::string hintFor(const Case& each) const;
  std::string declare(TypeId id, const RecordType& record);
  std::string declare(TypeId id, const VariantType& variant);

  /// Those with code that is not the user's. Empty unless some is the library's.
  std::unordered_set<FuncId> foreignFunctions_;

  const Module& module_;
  const Reachable& reachable_;
  NameSet values_, typeNames_;
  std::map<ClassId, std::string> classes_;
  std::map<SelectorId, std::string> selectors_;
  std::unordered_map<FuncId, std::string> functions_, methods_;
  /// By the type of its first parameter and its hint: the function that a defunctionalized case is named after.
  std::map<std::pair<TypeId, std::string>, FuncId> codeOf_;
  std::vector<std::string> globals_;
  std::unordered_set<GlobalId> declaredGlobals_;
  std::unordered_map<TypeId, Nominal> nominals_;
  std::unordered_map<TypeId, std::string> spellings_;
  std::vector<TypeId> named_;
  std::string aliasDeclarations_, globalDeclarations_;
};

} // namespace funarg::ir::printer
