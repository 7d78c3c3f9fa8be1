// A formula and its derivative as a class hierarchy, with a base class that does half of the work: a tree of objects.
int rounds = args.Length > 0 ? int.Parse(args[0]) : 1500;
int seed = 5;
int Next(int bound) => (seed = (seed * 75 + 74) % 65537) % bound;
Formula Generate(int depth) => depth == 0 ? Next(3) == 0 ? new Number(Next(9) / 8.0) : new Variable() : Next(5) switch
{
    0 => new Negation(Generate(depth - 1)),
    1 or 2 => new Product(Generate(depth - 1), Generate(depth - 1)),
    _ => new Sum(Generate(depth - 1), Generate(depth - 1)),
};
Formula formula = Generate(4), slope = formula.Derivative();
double total = 0;
for (int round = 0; round < rounds; round++)
    for (int step = 0; step < 1000; step++)
    {
        double x = (step + round % 7) / 1000.0;
        total += formula.At(x) - slope.At(x) / 8;
    }
Console.WriteLine((long)total);

abstract class Formula
{
    public abstract double At(double x);
    public abstract Formula Derivative();
}

class Number(double value) : Formula
{
    public override double At(double x) => value;
    public override Formula Derivative() => new Number(0);
}

class Variable : Formula
{
    public override double At(double x) => x;
    public override Formula Derivative() => new Number(1);
}

class Negation(Formula operand) : Formula
{
    public override double At(double x) => -operand.At(x);
    public override Formula Derivative() => new Negation(operand.Derivative());
}

abstract class Binary(Formula left, Formula right) : Formula
{
    protected Formula Left { get; } = left;
    protected Formula Right { get; } = right;
    public override double At(double x) => Combine(Left.At(x), Right.At(x));
    protected abstract double Combine(double a, double b);
}

class Sum(Formula left, Formula right) : Binary(left, right)
{
    protected override double Combine(double a, double b) => a + b;
    public override Formula Derivative() => new Sum(Left.Derivative(), Right.Derivative());
}

class Product(Formula left, Formula right) : Binary(left, right)
{
    protected override double Combine(double a, double b) => a * b;
    public override Formula Derivative() =>
        new Sum(new Product(Left.Derivative(), Right), new Product(Left, Right.Derivative()));
}
