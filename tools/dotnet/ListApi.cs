// Prints the facts about .NET's public API that the C# front end needs.
// frontend/csharp/model/dotnet_api.h has the format.
// usage: ListApi REFERENCE_ASSEMBLIES LIBRARY
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

CSharpCompilation dotnet = CSharpCompilation.Create(
    "api", references: Directory.GetFiles(args[0], "*.dll").Select(path => MetadataReference.CreateFromFile(path)));
List<INamedTypeSymbol> all = PublicTypesIn(dotnet.GlobalNamespace).ToList();

// The library's own types, and those whose members the language gives to enums and tuples.
HashSet<string> offered = Directory.GetFiles(args[1], "*.cs")
    .SelectMany(path => CSharpSyntaxTree.ParseText(File.ReadAllText(path)).GetRoot().DescendantNodes())
    .OfType<TypeDeclarationSyntax>()
    .Where(type => type.Modifiers.Any(SyntaxKind.PublicKeyword))
    .Select(type => Key(type.Identifier.Text,
                        type.AncestorsAndSelf().OfType<TypeDeclarationSyntax>().Sum(outer => outer.Arity)))
    .Concat(Enumerable.Range(2, 6).Select(arity => Key("ValueTuple", arity)))
    .Append("Enum")
    .ToHashSet();
// Where several namespaces have a type of one name, the shortest is the well-known one.
List<INamedTypeSymbol> owners = all.Where(type => offered.Contains(KeyOf(type)))
    .OrderBy(type => type.ToDisplayString().Length).DistinctBy(KeyOf).ToList();
List<INamedTypeSymbol> parameterTypes = owners.SelectMany(MembersOf).OfType<IMethodSymbol>().Where(IsCallable)
    .SelectMany(method => method.Parameters).Select(parameter => parameter.Type.OriginalDefinition)
    .OfType<INamedTypeSymbol>().DistinctBy(KeyOf).ToList();

SortedSet<string> lines = new(StringComparer.Ordinal);
foreach (INamedTypeSymbol type in all.Where(type => type.ContainingType is null))
{
    lines.Add("type " + KeyOf(type));
    for (INamespaceSymbol space = type.ContainingNamespace; !space.IsGlobalNamespace; space = space.ContainingNamespace)
        lines.Add("namespace " + space.ToDisplayString());
    foreach (IMethodSymbol method in type.GetMembers().OfType<IMethodSymbol>()
        .Where(method => method.IsExtensionMethod))
        lines.Add("extension " + method.Name);
}
foreach (INamedTypeSymbol owner in owners)
    foreach (ISymbol member in MembersOf(owner))
        lines.Add($"member {KeyOf(owner)}.{(member.Name == ".ctor" ? "new" : member.Name)}" +
                  (member is IMethodSymbol method && IsCallable(method) ? " " + Declaration(method) : ""));
foreach (INamedTypeSymbol type in owners.Concat(parameterTypes).Where(type => type.TypeKind != TypeKind.Delegate))
    lines.Add(Head(KeyOf(type), Spell(type, asKeyword: false), type));
lines.Add(Head("[]", "Vector<T>", dotnet.CreateArrayTypeSymbol(
    parameterTypes.First(type => type.Name == "IEnumerable" && type.Arity == 1).TypeParameters[0])));

Console.WriteLine($"# Written by tools/dotnet/list-api from the reference assemblies of {Path.GetFileName(args[0])}.");
foreach (string line in lines) Console.WriteLine(line);

string Head(string key, string name, ITypeSymbol type)
{
    ITypeSymbol? element = type is IArrayTypeSymbol array ? array.ElementType
        : type.SpecialType == SpecialType.System_String ? dotnet.GetSpecialType(SpecialType.System_Char)
        : ((INamedTypeSymbol)type).TypeArguments.FirstOrDefault();
    string[] wider = parameterTypes.Where(target => target.Arity == 0 || (target.Arity == 1 && element is not null))
        .Select(target => target.Arity == 0 ? target : target.Construct(element!))
        .Concat(type.AllInterfaces.Where(target => parameterTypes.Any(known => KeyOf(known) == KeyOf(target))))
        .Where(target => target.SpecialType != SpecialType.System_Object && target.Name != "Nullable")
        .Where(target => dotnet.ClassifyConversion(type, target) is { IsImplicit: true, IsIdentity: false })
        .Select(target => Spell(target)).Distinct().Order(StringComparer.Ordinal).ToArray();
    return $"head {key} class {name}{(wider.Length > 0 ? " : " : "")}{string.Join(", ", wider)};";
}

static IEnumerable<INamedTypeSymbol> PublicTypesIn(INamespaceOrTypeSymbol container) =>
    container.GetMembers().OfType<INamespaceOrTypeSymbol>()
        .Where(member => member.DeclaredAccessibility == Accessibility.Public)
        .SelectMany(member => PublicTypesIn(member).Concat(new[] { member }.OfType<INamedTypeSymbol>()));

// Inherited members are listed again, but for those of `object`, which the front end adds to every type.
IEnumerable<ISymbol> MembersOf(INamedTypeSymbol type)
{
    IEnumerable<ISymbol> own = type.GetMembers().Where(member =>
        (member.DeclaredAccessibility == Accessibility.Public || type.SpecialType == SpecialType.System_Object) &&
        (member.CanBeReferencedByName || member.Name == ".ctor"));
    return type.BaseType is { BaseType: not null } parent
        ? own.Concat(MembersOf(parent).Where(member => member.Name != ".ctor" && !own.Any(one => Covers(one, member))))
        : own;
}

// C# passes over an inherited method if one of the derived class applies, as this one does whenever that does.
bool Covers(ISymbol member, ISymbol inherited) =>
    member is IMethodSymbol own && inherited is IMethodSymbol other && own.Name == other.Name &&
    own.Arity == other.Arity && own.Parameters.Length == other.Parameters.Length &&
    (own.Arity == 0 ? own : own.Construct([.. other.TypeParameters])).Parameters.Zip(other.Parameters).All(pair =>
        pair.First.RefKind == pair.Second.RefKind && dotnet.ClassifyConversion(pair.Second.Type, pair.First.Type)
            is { IsIdentity: true } or { IsImplicit: true, IsReference: true });

// No program has a pointer or a handler to pass, and each `params` span has a twin that takes an array.
static bool IsCallable(IMethodSymbol method) =>
    method.DeclaredAccessibility == Accessibility.Public && !method.IsVararg && !method.Parameters.Any(parameter =>
        parameter.Type is IPointerTypeSymbol || parameter.IsParamsCollection ||
        parameter.Type.Name.EndsWith("Handler"));

// A result type plays no part in choosing an overload, and neither does a default value.
static string Declaration(IMethodSymbol method)
{
    IEnumerable<string> parameters = method.Parameters.Select(parameter =>
        (parameter.IsParams ? "params "
            : parameter.RefKind switch { RefKind.None => "", RefKind.Out => "out ", _ => "ref " }) +
        Spell(parameter.Type) + " " + (SyntaxFacts.GetKeywordKind(parameter.Name) == SyntaxKind.None ? "" : "@") +
        parameter.Name + (parameter.IsOptional ? " = default" : ""));
    return (method.IsStatic ? "static " : "") + "void M" + Angled(method.TypeParameters) +
        $"({string.Join(", ", parameters)});";
}

static string Spell(ITypeSymbol type, bool asKeyword = true) => type switch
{
    IArrayTypeSymbol array => Spell(array.ElementType) + "[]",
    INamedTypeSymbol named when asKeyword && named.Arity == 0 &&
        SyntaxFacts.IsPredefinedType(SyntaxFacts.GetKeywordKind(named.ToDisplayString().TrimEnd('?'))) =>
        named.ToDisplayString().TrimEnd('?'),
    INamedTypeSymbol named => named.Name + Angled(ArgumentsOf(named)),
    _ => type.Name,
};

static string Angled(IEnumerable<ITypeSymbol> types) =>
    types.Any() ? $"<{string.Join(", ", types.Select(type => Spell(type)))}>" : "";

static IEnumerable<ITypeSymbol> ArgumentsOf(INamedTypeSymbol type) =>
    type.ContainingType is null ? type.TypeArguments : ArgumentsOf(type.ContainingType).Concat(type.TypeArguments);

static string KeyOf(INamedTypeSymbol type) => Key(type.Name, ArgumentsOf(type).Count());
static string Key(string name, int arity) => arity == 0 ? name : $"{name}`{arity}";
