// A whole program, at any stage between the front end and the code generator.
#pragma once

#include "ir/csharp_traits.h"
#include "ir/nodes.h"

namespace funarg::ir {

struct Variable {
  std::string name; ///< From the source, and not unique. Empty for a temporary.
  TypeId type;
  Origin where;
  bool isMutable = false;
  bool isReceiver = false; ///< A method's first parameter.
  /// Tells apart types of the source that are one here, since the C# compiler reuses a state machine's field only for
  /// the same type.
  uint32_t sourceType = 0;
};

/// Starts each run as its type's zero value. The entry function sets it from there.
struct Global {
  std::string name;
  TypeId type;
  Origin where; ///< Its declaration, if it has one.
};

struct Function {
  std::string name; ///< From the source, and not unique.
  TypeId result;
  Block body; ///< Its parameters are the function's.
  Origin where;
  bool isNeverInlined = false; ///< Every call of it is really made, under any passes and at any level of LLVM's.
};

/// What `Invoke` asks an object for.
struct Selector {
  std::string name;
  TypeId signature; ///< A function type, which leaves out the receiver.
};

/// What an object is at run time, apart from its layout. Objects of one type may have different classes.
struct Class {
  std::string name;
  /// Each function takes the object first, as any type that a `Cast` could give it, and then follows the signature.
  std::map<SelectorId, FuncId> methods;
};

/// How objects are laid out in the heap.
enum class Layout : uint8_t { Compact, Clr };

/// A value: copying a module copies the program.
struct Module {
  TypeTable types;
  Table<VarId, Variable> variables;
  Table<GlobalId, Global> globals;
  Table<FuncId, Function> functions;
  Table<SelectorId, Selector> selectors;
  Table<ClassId, Class> classes;
  ClassId textClass;                ///< The class of every text, or none.
  std::vector<std::string> strings; ///< The literals of both `Str` and `Text`, in UTF-8.
  /// Takes nothing, and gives unit or the exit status as an `Int32`. None for a file that can only be checked.
  FuncId entry;
  Layout defaultLayout = Layout::Compact;
  /// Whether the source language guarantees tail calls. If not, a pass may make any of them a plain call.
  bool promisesTailCalls = true;
  /// Whether the code frees its objects by `Retain` and `Release`, and has no collector.
  bool isCounted = false;
  std::vector<uint32_t> firstLines; ///< Where each source file starts, if there are several.
  /// The compilation unit of the code from each origin, so that a function which a pass makes or copies has that of
  /// what it came from. Empty if the program is compiled as a whole.
  std::map<OriginId, uint32_t> units;
  uint32_t labelCount = 0;
  CSharpTraits csharp;

  TypeId typeOf(const Atom& atom) const { return atom.var() ? variables[atom.var()].type : atom.constant()->type; }
  VarId newVariable(TypeId type, std::string name = {}) { return variables.add({std::move(name), type}); }
  LabelId newLabel() { return LabelId{labelCount++}; }

  bool isDivided() const { return !units.empty(); }
  uint32_t unitOf(FuncId function) const {
    const auto found = units.find(functions[function].where.id);
    return found == units.end() ? 0 : found->second;
  }
  /// Whether one must be compiled with no look at the other.
  bool areApart(FuncId first, FuncId second) const { return unitOf(first) != unitOf(second); }

  /// A `Str` or `Text` literal. Equal literals of one type are one static object.
  Atom literal(const std::string& utf8, TypeId type = strType) {
    auto [entry, isNew] = stringBits_.try_emplace(utf8, strings.size() + 1);
    if (isNew) strings.push_back(utf8);
    return Constant{type, entry->second};
  }
  const std::string& textOf(Constant literal) const { return strings[literal.bits - 1]; }

private:
  std::map<std::string, int64_t> stringBits_;
};

} // namespace funarg::ir
