// expect: exit 3 line 4 mentions InvalidOperationException:
static void Ensure(bool holds, Func<Exception> describe)
{
    if (!holds) throw describe();
}
Ensure(args.Length > 0, () => new InvalidOperationException("no arguments"));
