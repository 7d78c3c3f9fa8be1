// What the compiler writes for a record: equality, text, copies and deconstruction.
var ann = new Person("Ann", 30);
Person student = new Student("Ann", 30, ["maths"]) { Year = 2 };
var (name, age) = ann with { Age = 31 };
Console.WriteLine($"{ann} {name} {age}");
Console.WriteLine(student with { Name = "Bo" });
Console.WriteLine($"{ann == new Person("Ann", 30)} {ann == student} {student.Equals(student with { })} {ann != null}");
Console.WriteLine(new HashSet<Person> { ann, ann with { }, student }.Count);

var size = new Size(1.5f, 2);
size.Width++;
Console.WriteLine($"{size} {size == (size with { Height = 2 })} {size.GetHashCode() == new Size(2.5f, 2).GetHashCode()}");
Console.WriteLine(new Nothing() + " " + new Pair<int?>(null, 2) + " " + new Custom(1) + " " + (new Custom(1) with { }).Copies);
Shape shape = new Circle(2);
Console.WriteLine(shape switch { Circle(> 1) { Name: var kind } => kind, _ => "other" } + " " + shape);

record Person(string Name, int Age);
record Student(string Name, int Age, string[] Courses) : Person(Name, Age) { public int Year { get; init; } int secret; }
record struct Size(float Width, int Height);
record Nothing;
sealed record Pair<T>(T First, T Second);
abstract record Shape { public abstract string Name { get; } }
record Circle(double Radius) : Shape { public override string Name => "circle"; }

record Custom(int Value)
{
    public int Copies;
    protected Custom(Custom original) { Copies = original.Copies + 1; }
    public override string ToString() => "custom";
}
