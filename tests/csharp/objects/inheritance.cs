// Constructors, overriding, hiding and `base` run in C#'s order and reach the right method.
Animal pet = new Puppy("Rex");
Console.WriteLine(pet.Speak() + " " + pet.Kind + " " + ((Dog)pet).Kind + " " + pet.Legs);
Console.WriteLine(pet.Self().GetType().Name + " " + ((Puppy)pet).Self().Age);
Console.WriteLine(pet.Describe(1) + pet.Describe("s") + pet.Greet() + ((Dog)pet).Greet());
Console.WriteLine($"{pet is Dog} {pet is Cat} {pet as Cat == null} {new Cat() is Animal { Legs: 4 }}");
Func<string> virtualGroup = pet.Speak, baseGroup = ((Puppy)pet).AsDog();
Console.WriteLine(virtualGroup() + " " + baseGroup() + " " + (virtualGroup == ((Puppy)pet).Speak) + " " + (virtualGroup == baseGroup));
pet.Fed += () => Console.WriteLine("fed");
pet.Feed();
Console.WriteLine(pet[2] + " " + new Cat()[2] + " " + new Cat() + " " + new Cat().Equals(new Cat()));
try { Console.WriteLine((Cat)pet); }
catch (InvalidCastException error) { Console.WriteLine(error.Message); }

static class Log
{
    public static T Note<T>(string text, T value) { Console.WriteLine(text); return value; }
}

abstract class Animal
{
    protected readonly string name = Log.Note("Animal's field", "?");
    static Animal() { Console.WriteLine("Animal's class"); }
    protected Animal() { }
    protected Animal(string name) { this.name = name; Console.WriteLine("Animal sees " + Speak()); }
    public abstract string Speak();
    public string Kind => "animal";
    public virtual int Legs { get; set; } = 4;
    public virtual Animal Self() => this;
    public virtual string Describe<T>(T value) => "animal " + value + ";";
    public virtual string Greet(string word = "hello") => word + ";";
    public virtual int this[int times] => times;
    public virtual event Action Fed;
    public virtual void Feed() => Fed?.Invoke();
}

class Dog(string name) : Animal(Log.Note("Dog's argument", name))
{
    public override string Speak() => name + " barks";
    public new string Kind => "dog";
    public override int Legs => base.Legs - 1;
    public override string Greet(string word = "woof") => word + "!";
    public override int this[int times] => base[times] * 10;
}

sealed class Puppy : Dog
{
    public int Age = Log.Note("Puppy's field", 1);
    static Puppy() { Console.WriteLine("Puppy's class"); }
    public Puppy(string name) : this(name, 2) { Console.WriteLine("one argument"); }
    Puppy(string name, int age) : base(name) { Age = age; }
    public override string Speak() => base.Speak() + " at " + Age;
    public override Puppy Self() => this;
    public override string Describe<U>(U value) => typeof(U).Name + " " + base.Describe(value);
    public Func<string> AsDog() => base.Speak;

    public override event Action Fed
    {
        add { Console.WriteLine("subscribing"); base.Fed += value; }
        remove => base.Fed -= value;
    }
}

class Cat : Animal
{
    public override string Speak() => "purr";
}
