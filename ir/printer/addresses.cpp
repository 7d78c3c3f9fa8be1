// Writes the operations on addresses: `&place`, `*address` and `*address = value`.
#include "ir/printer/function_printer.h"

namespace funarg::ir::printer {

bool FunctionPrinter::writePlace(const Stmt& stmt) {
  if (const auto* variable = stmt.as<VariableAddress>()) {
    out_ += spell(variable->var);
  } else if (const auto* global = stmt.as<GlobalAddress>()) {
    out_ += spellName(names_.global(global->global));
  } else if (const auto* element = stmt.as<ElementAddress>()) {
    writeElement(element->sequence, element->index);
  } else if (const auto* field = stmt.as<FieldAddress>()) {
    const auto* outer = module_.types.as<AddressType>(module_.typeOf(field->object));
    if (!outer) return writeField(field->object, field->field), true;
    writeTarget(field->object);
    out_ += "." + names_.spellField(outer->target, field->field);
  } else {
    return false;
  }
  return true;
}

void FunctionPrinter::writeTarget(const Atom& address) {
  if (const Stmt* taken = outline_.folded(address); taken && writePlace(*taken)) return;
  out_ += "(*";
  write(address, Precedence::Prefix);
  out_ += ')';
}

void FunctionPrinter::writeOp(const Stmt&, const Load& load, Position) {
  out_ += '*';
  write(load.address, Precedence::Prefix);
}

void FunctionPrinter::writeOp(const Stmt&, const Store& store, Position) {
  out_ += '*';
  write(store.address, Precedence::Prefix);
  writeStore(store.value, [&](const Stmt& old) { return old.as<Load>() && old.as<Load>()->address == store.address; });
}

} // namespace funarg::ir::printer
