// The IR's statements: structured control flow in let-normal form.
//
// Each operation takes atoms and binds one variable, so order of evaluation is the order of statements. A variable
// is bound once in the whole module and is in scope for the rest of its block. Each node lists its operands and
// blocks once, in `parts()`, and ir/traverse.h builds every traversal on that.
#pragma once

#include "ir/types.h"

#include <bit>
#include <optional>
#include <tuple>

namespace funarg::ir {

/// A number, a string literal (one more than its index in `Module::strings`), or with no bits any type's zero value.
struct Constant {
  TypeId type;
  int64_t bits = 0; ///< An integer is held extended to 64 bits as its signedness says.

  friend bool operator==(Constant, Constant) = default;
};

/// An operand: an immutable variable or a constant. A mutable variable is reached only by `Read` and `Assign`.
class Atom {
public:
  Atom() = default; ///< The unit value.
  Atom(VarId var) : var_(var) {}
  Atom(Constant constant) : constant_(constant) {}

  static Atom zero(TypeId type) { return Constant{type}; }
  static Atom ofBool(bool value) { return Constant{boolType, value}; }
  static Atom ofInt(int64_t value, TypeId type = intType) { return Constant{type, value}; }
  static Atom ofFloat(double value) { return Constant{floatType, std::bit_cast<int64_t>(value)}; }

  /// The variable, or none for a constant.
  VarId var() const { return var_; }
  /// The constant, or null for a variable.
  const Constant* constant() const { return var_ ? nullptr : &constant_; }
  friend bool operator==(const Atom&, const Atom&) = default;

private:
  VarId var_;
  Constant constant_{unitType};
};

// ---- How a block ends ----

/// Gives the value of the statement that owns the block, or of the function whose body it is. In a loop's body the
/// value is unit and the next turn begins.
struct Yield {
  Atom value;
  auto parts() { return std::tie(value); }
};

/// Leaves the innermost function or lambda.
struct Return {
  Atom value;
  auto parts() { return std::tie(value); }
};

/// Ends the enclosing `Nested`, `Loop` or `For` with that label, in the same function, and gives it `value`.
struct Break {
  LabelId label;
  Atom value;
  auto parts() { return std::tie(value); }
};

/// Begins the next turn of the enclosing `Loop` or `For` with that label, in the same function.
struct Continue {
  LabelId label;
  auto parts() { return std::tie(); }
};

/// Stops the program with a located error. The message is a str or a text.
struct Fail {
  Atom message;
  Origin where;
  auto parts() { return std::tie(message); }
};

/// Follows a statement that never completes. Reaching it from edited IR is a run-time error.
struct Unreachable {
  auto parts() { return std::tie(); }
};

/// Goes to the handler of the innermost `Try` that is under way, in this function or a caller. The exception is an
/// `Object`. Some `Try` with a filter must be under way, and otherwise this is a run-time error.
struct Throw {
  Atom exception;
  auto parts() { return std::tie(exception); }
};

using Exit = std::variant<Yield, Return, Break, Continue, Fail, Unreachable, Throw>;

struct Stmt;

/// A scope. Before closure conversion, blocks are the scopes of the source, as it was written.
struct Block {
  std::vector<VarId> params; ///< Bound on entry, immutably: parameters, a `For`'s counter, or a case's payload.
  std::vector<Stmt> stmts;
  Exit exit;
  Origin where;
};

// ---- Variables ----

/// Names a value. Only a `Copy` may bind a mutable variable, and each run of it makes a new variable.
struct Copy {
  Atom value;
  auto parts() { return std::tie(value); }
};

struct Read {
  VarId var;
  auto parts() { return std::tie(var); }
};

struct Assign {
  VarId var;
  Atom value;
  auto parts() { return std::tie(var, value); }
};

struct GetGlobal {
  GlobalId global;
  auto parts() { return std::tie(); }
};

struct SetGlobal {
  GlobalId global;
  Atom value;
  auto parts() { return std::tie(value); }
};

// ---- Built-in operations ----

// clang-format off
enum class PrimOp : uint8_t {
  // (T, T) -> T on numbers. Integers wrap, and dividing one by zero fails. `Add` also joins two strs.
  Add, Sub, Mul, Div, Rem,
  // (T, T) -> T on integers, the first three on bools too. A shift count is taken modulo T's width.
  And, Or, Xor, Shl, Shr,
  Neg,            ///< (number) -> the same type
  Not,            ///< (bool) -> bool
  // (T, T) -> bool. Numbers, bools and strs by value; record objects, arrays, texts and unions by identity.
  Eq, Ne,
  // (T, T) -> bool on numbers.
  Lt, Le, Gt, Ge,
  /// To the result's type. Between integers it extends or truncates. A float saturates to an integer of 32 or 64 bits
  /// (NaN gives 0), and to narrower types as if through `Int`. To `Str` it takes what `Print` does; a str or a bool
  /// allocates nothing.
  Convert,
  Reinterpret,    ///< The same bits as another type: between `Float` and `Int`, or `Float32` and `Int32`.
  Length,         ///< (array, str or text) -> int
  IsNull,         ///< (reference) -> bool
  CheckNotNull,   ///< (reference) -> (). Fails on null. No other operation tests its operands for null.
  /// (F, F) -> bool on non-null function values, before conversion only: whether both are the same `Lambda` with equal
  /// identities, or refer to the same function with equal receivers. False if either was made by `Bind`.
  SameFunction,
  /// (F) -> int32, before conversion only. It is equal for values that `SameFunction` calls the same.
  FunctionHash,
  /// (F) -> int32, before conversion only: the `tag` of the non-null `Lambda` or `FunctionRef`, or 0 after a `Bind`.
  FunctionTag,
  /// (F) -> object, before conversion only: the receiver of a `FunctionRef`, or the receiver that is a lambda's
  /// identity, if a `Cast` could make it an object. Otherwise null.
  FunctionReceiver,
  /// (record object, array, union or object) -> int32, which stays the same while the object lives. 0 if null or static.
  IdentityHash,
  FreshId,        ///< () -> int, different from every earlier one.
  Opaque,         ///< (T) -> T. Passes see a write and a read of one global per type. Keeps its operand alive.
  /// (reference) -> int: a handle, never 0, that does not keep its object alive. Passes see a write of `Opaque`'s global.
  NewWeak,
  /// (handle: int) -> the type that `NewWeak` was given, or null once a full collection has found the object dead.
  ReadWeak,
  // (T) -> (), in a counted module only. They add and take one count of each heap object that the value refers to
  // directly. An object is freed with its last count, and then releases what it holds.
  Retain, Release,
  // (float) -> float, and (float, float) -> float for the last two. `Round` goes to even.
  Sqrt, Floor, Ceil, Round, Sin, Cos, Tan, Asin, Acos, Atan, Exp, Log, Log2, Log10, Pow, Atan2,
  Print,          ///< (number, bool or str...) -> (), with spaces between and a newline after.
  Write,          ///< (char or text) -> (). Writes UTF-16 as UTF-8; a surrogate pair may span two calls.
  /// (any float, format: char, precision: int32, buffer: text) -> int32. Fills `buffer` as `std::to_chars` does in format
  /// 'e' or 'f', with the fewest digits that read back if `precision` is negative. Gives the length, or 0 if too long.
  FormatFloat,
  ParseFloat,     ///< (text) -> either float, or NaN unless the whole text is a number.
  // ir/unicode.h describes the next five.
  CharCategory,   ///< (char) -> int32
  ChangeCase,     ///< (code point: int32, toUpper: bool) -> int32
  CompareText,    ///< (text, text, ignoresCase: bool) -> int32
  HashText,       ///< (text, ignoresCase: bool) -> int32
  FindText,       ///< (text, wanted: text, start: int32, search: int32, ignoresCase: bool) -> int32
  Arg,            ///< (index: int, default: int) -> int. Fails if the argument is there and is no integer.
  ArgCount,       ///< () -> int
  ArgChar,        ///< (index: int, offset: int) -> int: one UTF-16 unit of an argument, or -1 past its end.
  AllocatedBytes, ///< () -> int
  LiveBytes,      ///< () -> int, after a full collection.
  Clock,          ///< (which: int) -> int: the nanoseconds on a `ClockKind`.
};
// clang-format on

struct Prim {
  PrimOp op;
  std::vector<Atom> args;
  auto parts() { return std::tie(args); }
};

// ---- Data ----
// An allocation's site is its statement's origin, and its kind comes from its type.

enum class Placement : uint8_t {
  Heap,
  Stack,  ///< In the frame, until the block that holds the statement ends.
  Static, ///< Made once, before the program starts. Its operands are constants and its fields are never assigned.
};

/// Makes a tuple or a record of the result's type.
struct New {
  std::vector<Atom> fields;
  Placement placement = Placement::Heap; ///< `Heap` when nothing is allocated.
  ClassId ofClass;                       ///< May be none. Only a record of the form `Object` has one.
  auto parts() { return std::tie(fields); }
};

/// Reads a field of a record or a tuple.
struct GetField {
  Atom object;
  uint32_t field;
  auto parts() { return std::tie(object); }
};

struct SetField {
  Atom object;
  uint32_t field;
  Atom value;
  auto parts() { return std::tie(object, value); }
};

/// Makes a case of the result's variant type.
struct Construct {
  uint32_t caseIndex;
  std::vector<Atom> payload;
  Placement placement = Placement::Heap; ///< `Heap` when nothing is allocated.
  auto parts() { return std::tie(payload); }
};

/// Makes an array or a text of `length` times `fill`. Lengths and indices are `Int`, and are checked.
struct NewArray {
  Atom length;
  Atom fill;
  ClassId ofClass; ///< May be none, as it is for a text.
  auto parts() { return std::tie(length, fill); }
};

/// Makes an array of the given elements.
struct ArrayOf {
  std::vector<Atom> elements;
  Placement placement = Placement::Heap; ///< Never `Static`.
  ClassId ofClass;                       ///< May be none.
  auto parts() { return std::tie(elements); }
};

/// Reads an element of an array, a str or a text.
struct GetElement {
  Atom sequence;
  Atom index;
  auto parts() { return std::tie(sequence, index); }
};

/// Writes an element of an array, or of a text that is no literal.
struct SetElement {
  Atom sequence;
  Atom index;
  Atom value;
  auto parts() { return std::tie(sequence, index, value); }
};

// ---- Addresses ----
// Whatever has its address taken counts as assigned.

/// The address of a mutable variable. It may not be used once the block that declares the variable has ended, unless
/// it is taken by a lambda that captures the variable. A call that may be given it is no tail call.
struct VariableAddress {
  VarId var;
  auto parts() { return std::tie(var); }
};

struct GlobalAddress {
  GlobalId global;
  auto parts() { return std::tie(); }
};

/// The address of a field of a record object, or of the value record or tuple at an address.
struct FieldAddress {
  Atom object;
  uint32_t field;
  auto parts() { return std::tie(object); }
};

/// The address of an element of an array. The index is checked.
struct ElementAddress {
  Atom sequence;
  Atom index;
  auto parts() { return std::tie(sequence, index); }
};

struct Load {
  Atom address;
  auto parts() { return std::tie(address); }
};

struct Store {
  Atom address;
  Atom value;
  auto parts() { return std::tie(address, value); }
};

// ---- Objects with classes ----

/// The same object, or null, as the result's type: from a record object, an array or a text to `Object` or back, or
/// between a record and one that it extends. Nothing is tested, so the object must really have that type.
struct Cast {
  Atom object;
  auto parts() { return std::tie(object); }
};

/// Whether an `Object`, a record object or an array has one of these classes, which are sorted. False for null.
struct IsInstance {
  Atom object;
  std::vector<ClassId> classes;
  auto parts() { return std::tie(object); }
};

// ---- Function values before conversion ----

enum class LambdaSyntax : uint8_t {
  Arrow,
  AnonymousMethod,
  LocalFunction, ///< In scope in its own body, and in those of the local functions that adjoin it: its group.
};

/// A function that captures, by reference, the variables that it mentions.
struct Lambda {
  Block body;
  LambdaSyntax syntax = LambdaSyntax::Arrow;
  bool isStatic = false;
  /// What `SameFunction` compares: a `FreshId` of the innermost captured scope, the receiver, or unit.
  Atom identity;
  bool isNeverInlined = false; ///< As for a `Function`.
  int32_t tag = 0;             ///< What `FunctionTag` gives.
  auto parts() { return std::tie(identity, body); }
};

/// A method group: a top-level function as a value, with its first argument fixed if there is a receiver.
struct FunctionRef {
  FuncId function;
  std::optional<Atom> receiver;
  int32_t tag = 0; ///< What `FunctionTag` gives. `SameFunction` is false for values whose tags differ.
  auto parts() { return std::tie(receiver); }
};

// ---- Function values at any stage ----

/// The function value that a closure record is. Allocates nothing: `code` gets the record as its first argument.
struct Bind {
  FuncId code;
  Atom closure;
  auto parts() { return std::tie(closure); }
};

/// Runs `then`, whose parameter is the closure record, if the non-null `function` was bound to `code`.
struct IfBound {
  Atom function;
  FuncId code;
  Block then;
  Block otherwise;
  auto parts() { return std::tie(function, then, otherwise); }
};

// A call with `isTail` set is the last statement of its block, its value is the function's result with nothing run in
// between, and it takes no more stack.

struct Call {
  FuncId callee;
  std::vector<Atom> args;
  bool isTail = false;
  auto parts() { return std::tie(args); }
};

/// Calls a function value.
struct Apply {
  Atom callee;
  std::vector<Atom> args;
  bool isTail = false;
  auto parts() { return std::tie(callee, args); }
};

/// Calls the method that the class of `args[0]`, which is not null, has for `selector`. It counts as an indirect call.
struct Invoke {
  SelectorId selector;
  std::vector<Atom> args;
  bool isTail = false;
  auto parts() { return std::tie(args); }
};

// ---- Control ----

struct If {
  Atom condition;
  Block then;
  Block otherwise;
  auto parts() { return std::tie(condition, then, otherwise); }
};

struct Arm {
  std::optional<uint32_t> caseIndex; ///< None for the last arm, which then takes the remaining cases and binds nothing.
  Block body;
  auto parts() { return std::tie(body); }
};

/// Branches on a variant. The arms cover each case once.
struct Match {
  Atom subject;
  std::vector<Arm> arms;
  auto parts() { return std::tie(subject, arms); }
};

/// A block within a block. The label may be none.
struct Nested {
  LabelId label;
  Block body;
  auto parts() { return std::tie(body); }
};

/// Runs `body` until a `Break`, whose value it takes.
struct Loop {
  LabelId label;
  Block body;
  auto parts() { return std::tie(body); }
};

/// Runs `body` with each `Int` from `low` up to, and not with, `high`. Gives unit.
struct For {
  LabelId label;
  Atom low;
  Atom high;
  Block body;
  auto parts() { return std::tie(low, high, body); }
};

/// Runs `body`, and then `handler` if a `Throw` leaves it. No call in `body` is a tail call. Nothing but a `Throw` is
/// caught: a failure still ends the program.
struct Try {
  Block body;
  /// Run by `Search` while `body` is under way, with every frame still in place. It takes the exception and yields a
  /// bool. It may read and assign the variables around it, but may neither jump, return nor throw out of itself.
  std::optional<Block> filter;
  Block handler; ///< Takes the exception.
  auto parts() { return std::tie(body, filter, handler); }
};

/// Runs the filters of the `Try`s that are under way, innermost first, until one yields true. Gives whether one did.
/// While a filter runs, `Search` and `Throw` see only the `Try`s that have begun since.
struct Search {
  Atom exception;
  auto parts() { return std::tie(exception); }
};

// ---- Suspensions, before the state-machine pass ----
// A function that suspends keeps its variables in a holder: a plain record object, whose type it has to itself and
// which nothing extends. The program itself remembers the point at which a holder waits, and resumes it there once. A
// resumed function may suspend again only in the same holder, and nothing else suspends in that while it runs.
//
// Point 0 is the function's start. If it has one, that is its first `Suspend`, and a statement of its outermost block.
// If a `CopyStart` takes its holders, point 0 lasts: it may be resumed any number of times, with the values saved then.

/// Saves the function's variables in the object that `holder` holds, and runs `leave`. A `Resume` at `point` goes on
/// after this statement, with `holder` set to the resumed object. Gives the bool that the `Resume` passed.
/// A variable that a lambda captures is shared, and any other is copied. No filter or handler suspends.
struct Suspend {
  VarId holder;  ///< Mutable, the same throughout the function, and neither captured nor addressed.
  int32_t point; ///< Unique in the function, and not negative.
  Block leave;   ///< Holds no `Suspend`, and neither yields, jumps nor throws out. It may resume the holder.
  auto parts() { return std::tie(holder, leave); }
};

/// Runs the function whose holders have this type from `point`, an int32, until it returns. Drops its result.
struct Resume {
  Atom holder;
  Atom point;
  Atom signal;
  auto parts() { return std::tie(holder, point, signal); }
};

/// Gives the holder `to` what `from` saved at point 0. Unless the two are the same, `to` is neither waiting nor
/// running.
struct CopyStart {
  Atom from;
  Atom to;
  auto parts() { return std::tie(from, to); }
};

using Op = std::variant<Copy, Read, Assign, GetGlobal, SetGlobal, Prim, New, GetField, SetField, Construct, NewArray,
                        ArrayOf, GetElement, SetElement, VariableAddress, GlobalAddress, FieldAddress, ElementAddress,
                        Load, Store, Cast, IsInstance, Lambda, FunctionRef, Bind, IfBound, Call, Apply, Invoke, If,
                        Match, Nested, Loop, For, Try, Search, Suspend, Resume, CopyStart>;

struct Stmt {
  VarId result; ///< Always there, and its type is the operation's: unit for an assignment.
  Op op;
  Origin where;

  template <class Node> Node* as() { return std::get_if<Node>(&op); }
  template <class Node> const Node* as() const { return std::get_if<Node>(&op); }
};

} // namespace funarg::ir
