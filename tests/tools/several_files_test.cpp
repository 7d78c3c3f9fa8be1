// C# programs given as a list of files, a folder or a project.
#include "tests/tools/shell.h"
#include "tools/lab/load/globs.h"
#include "tools/lab/load/properties.h"

#include <unistd.h>

namespace funarg::lab {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class SeveralFiles : public Shell {
protected:
  /// The program prints 3. It makes three delegates on line 4 of its second file, which is not the first to be read.
  SeveralFiles() {
    write("app/Main.cs", "using System;\nint total = 0;\nfor (int i = 0; i < 3; i++) total += Adders.Make(i)(0);\n"
                         "Console.WriteLine(total / (1 - args.Length));\n");
    write("app/parts/Adders.cs", "\xEF\xBB\xBFusing System;\r\nstatic class Adders {\r\n"
                                 "  public static Func<int, int> Make(int n) {\r\n    return x => x + n;\r\n  }\r\n}");
  }

  /// `body` starts on line 2.
  void writeProject(const std::string& body) const {
    write("app/app.csproj", "<Project Sdk=\"Microsoft.NET.Sdk\">\n" + body + "\n</Project>\n");
  }

  /// The names of the files that `paths` stand for, with a space after each.
  std::string filesOf(const std::string& paths) const {
    const llvm::json::Value report = parseJson(output("funarg explain --format json -O0 " + paths));
    std::string names;
    for (const llvm::json::Value& name : *at(report, "files").getAsArray()) names += name.getAsString()->str() + " ";
    return names;
  }
};

TEST_F(SeveralFiles, EverySubcommandTakesAListAFolderOrAProject) {
  writeProject("");
  for (const std::string paths : {"app/parts/Adders.cs app/Main.cs", "app/", "app/app.csproj"}) {
    EXPECT_EQ(output("funarg run " + paths), "3\n");
    EXPECT_EQ(output("funarg check " + paths), "");
    EXPECT_EQ(output("funarg dump --emit ir " + paths + " | funarg run - -s none"), "3\n");
    EXPECT_THAT(output("funarg explain " + paths), HasSubstr("app/parts/Adders.cs:4 | return x => x + n;"));
    const auto report = parseJson(output("funarg compare -s flat --runs 1 --format json " + paths));
    EXPECT_EQ(at(report, "programs").getAsArray()->size(), 1U);
  }
  EXPECT_EQ(output("funarg run app/Main.cs --interpret app/parts -- a b"), "-3\n");
  EXPECT_EQ(output("cd app; funarg run --lang cs - parts/Adders.cs <Main.cs"), "3\n");
  EXPECT_EQ(output("cd app; funarg run app.csproj"), "3\n");
}

TEST_F(SeveralFiles, WholeProgramsStayApartInCheckAndCompare) {
  write("a.cs", "class P { static void Main() { } }");
  write("b.cs", "class P { static void Main() { } }");
  write("c.cs", "class P { }");
  EXPECT_EQ(output("funarg check a.cs b.cs && funarg check a.cs c.cs"), "");
  EXPECT_THAT(output("funarg compare a.cs b.cs app -s flat --runs 1 --format csv"),
              AllOf(HasSubstr("\na.cs,"), HasSubstr("\nb.cs,"), HasSubstr("\napp,")));
}

TEST_F(SeveralFiles, OtherWordsAreStillWrongUsage) {
  writeProject("");
  for (const std::string words : {"app/Main.cs 5", "app adders.lam", "adders.lam app/Main.cs", "app --lang cs 5"})
    expectFailure("funarg run " + words, 2, "arguments go after --");
  expectFailure("funarg run app/Main.cs app/app.csproj", 2, "is a whole program");
}

TEST_F(SeveralFiles, ErrorsNameTheirFileAndLine) {
  expectFailure("funarg run app/parts app/Main.cs -- one", 3, "app/Main.cs:4:");
  expectFailure("funarg run app/parts", 1, "app/parts: error: the program has no entry point");
  write("app/z.cs", "class Z {\n  int F() => nobody;\n}");
  expectFailure("funarg check app", 1, "app/z.cs:2:14: error: ");
  expectFailure("funarg check app/Main.cs app/parts/Adders.cs app/z.cs", 1, "\n  int F() => nobody;\n             ^");
  write("app/z.cs", "\nreturn;");
  expectFailure("funarg check app", 1, "app/z.cs:2:1: error: only one file of a program may have top-level");
}

TEST_F(SeveralFiles, ReportsNameTheirFileAndLine) {
  EXPECT_THAT(sh("funarg run app --stats --stats-json s.json").err,
              HasSubstr("app/parts/Adders.cs:4:12: closure: 3 objects"));
  const auto stats = parseJson(read("s.json"));
  EXPECT_EQ(textAt(stats, "programs/0/file"), "app");
  const auto& last = at(stats, "programs/0/results/0/sites").getAsArray()->back();
  EXPECT_EQ(textAt(last, "file"), "app/parts/Adders.cs");
  EXPECT_EQ(numberAt(last, "line"), 4);

  const auto line = at(parseJson(output("funarg explain app --format json")), "lines/0");
  EXPECT_EQ(textAt(line, "file"), "app/parts/Adders.cs");
  EXPECT_EQ(numberAt(line, "line"), 4);
  EXPECT_EQ(textAt(line, "items/0/captures/0/environment/file"), "app/parts/Adders.cs");
  EXPECT_EQ(numberAt(line, "items/0/captures/0/environment/line"), 3);
  EXPECT_THAT(output("funarg explain app"), HasSubstr("display class (line 3 of app/parts/Adders.cs)"));
  EXPECT_THAT(output("funarg explain app -p flat,stack"), HasSubstr("on line 4 of app/parts/Adders.cs"));

  EXPECT_THAT(output("funarg compare app -s roslyn --runs 1 --format html"),
              AllOf(HasSubstr("<h4>app/parts/Adders.cs</h4>"),
                    HasSubstr("</b></div></td><th>4</th><td><code>    return x =&gt; x + n;")));
  EXPECT_THAT(output("funarg explain adders.lam --format json"), Not(HasSubstr("\"files\"")));
}

TEST_F(SeveralFiles, EachFileHasItsOwnEncodingAndSymbols) {
  write("two/a.cs", "#define LOUD\nB.Say(\"a\");\nB.Run();\n");
  write("b.txt", "static class B {\n[System.Diagnostics.Conditional(\"LOUD\")]\n"
                 "public static void Say(string s) => System.Console.Write(s + \"é\");\n"
                 "public static void Run() { Say(\"b\"); } }");
  EXPECT_EQ(output("iconv -f UTF-8 -t UTF-16 b.txt >two/b.cs && funarg run two"), "aé");
}

TEST_F(SeveralFiles, AFolderHasEachSourceOnceAndInOrder) {
  for (const char* skipped : {"bin/A.cs", "parts/obj/B.cs", ".git/C.cs", "._Main.cs", "notes.txt"})
    write(std::string("app/") + skipped, "not C#");
  write("app/a.CS", "");
  output("cd app; ln -s . again; ln -s .. parts/up; ln -s Main.cs Same.cs; ln -s loop loop; mkfifo pipe.cs");
  EXPECT_EQ(filesOf("app"), "app/a.CS app/Main.cs app/parts/Adders.cs ");
  EXPECT_EQ(filesOf("app/Main.cs ./app/Main.cs app"), "app/Main.cs app/a.CS app/parts/Adders.cs ");
}

TEST_F(SeveralFiles, RefusesWhatCannotBeRead) {
  expectFailure("mkdir empty; funarg run empty", 1, "empty: error: this directory holds no .cs file");
  expectFailure("funarg run app/Main.cs absent.cs", 1, "absent.cs: error: cannot read this file");
  expectFailure("funarg run absent.csproj", 1, "absent.csproj: error: cannot read this file");
  expectFailure("ln -s loop.cs empty/loop.cs; funarg run empty", 1, "empty/loop.cs: error: cannot read this file");
  if (geteuid() != 0) // Nothing is closed to root.
    expectFailure("mkdir -m 0 app/closed; funarg run app || (rmdir app/closed; false)", 1, "cannot read this folder");
}

TEST_F(SeveralFiles, RefusesTooMuch) {
  expectFailure("mkdir many; touch many/{0..10000}.cs; funarg check many", 1, "many: error: this program is too large");
  write("big/a.cs", std::string(9 << 20, ' '));
  expectFailure("cp big/a.cs big/b.cs; funarg check big", 1, "10000 files and 16 MiB");
}

TEST_F(SeveralFiles, NoSourceIsOverwritten) {
  writeProject("");
  for (const std::string path : {"app/parts/Adders.cs", "app/app.csproj"})
    expectFailure("funarg dump app/app.csproj -o " + path, 1, "it is the program's source");
}

TEST_F(SeveralFiles, AProjectChoosesItsSources) {
  for (const char* name : {"app/old/A.cs", "app/obj/B.cs", "app/parts/bin/C.cs", "common/D.cs", "common/DTest.cs"})
    write(name, "");
  writeProject(R"xml(<ItemGroup>
    <Compile Remove="old\**" />
    <Compile Include="..\common\*.cs" Exclude="../common/*Test.cs" />
    <Compile Remove="Main.cs" Condition="'$(Configuration)' == 'Debug'" />
    <None Include="$(Unknown)" Condition="Exists('x')" />
  </ItemGroup>)xml");
  EXPECT_EQ(filesOf("app/app.csproj"), "app/Main.cs app/parts/Adders.cs app/parts/bin/C.cs common/D.cs ");
  const std::string onlyListed = "<PropertyGroup><EnableDefaultItems>False</EnableDefaultItems></PropertyGroup>";
  writeProject(onlyListed + R"(<ItemGroup><Compile Include="parts/A*.cs; Main.cs" /></ItemGroup>)");
  EXPECT_EQ(filesOf("app/app.csproj"), "app/parts/Adders.cs app/Main.cs ");
  writeProject(onlyListed + R"(<ItemGroup><Compile Include="Absent.cs" /></ItemGroup>)");
  expectFailure("funarg check app/app.csproj", 1, "app/Absent.cs: error: cannot read");
  writeProject(onlyListed);
  expectFailure("funarg check app/app.csproj", 1, "this project has no source file");
}

TEST_F(SeveralFiles, AProjectSetsSymbolsUsingsAndTheLanguage) {
  write("Directory.Build.props", "<Project><PropertyGroup><Mine>ONE</Mine></PropertyGroup></Project>");
  writeProject(R"(<PropertyGroup>
    <TargetFrameworks>net48;net8.0;net6.0</TargetFrameworks>
    <DefineConstants>$(DefineConstants);$(mine)</DefineConstants>
    <DefineConstants Condition="'$(Configuration)|$(Platform)' != 'Release|AnyCPU'">TWO</DefineConstants>
    <Version>$([System.DateTime]::Now.Year)</Version>
  </PropertyGroup>
  <ItemGroup>
    <Using Include="System.Console" Static="true" />
    <Using Include="System.Int32"><Alias>Number</Alias></Using>
  </ItemGroup>)");
  write("app/Main.cs", R"(#if ONE && TRACE && NET8_0 && !TWO && !NET9_0_OR_GREATER
    WriteLine(new A().P);
    #endif
    class A { Number field = 7; public int P => field; })");
  EXPECT_EQ(output("funarg run app/app.csproj"), "7\n");
}

TEST_F(SeveralFiles, AProjectIsRefusedWhereItsMeaningIsNotModelled) {
  const auto property = [](const std::string& text) { return "<PropertyGroup>\n" + text + "</PropertyGroup>"; };
  const auto item = [](const std::string& text) { return "<ItemGroup>\n" + text + "</ItemGroup>"; };
  for (const auto& [body, message] : std::initializer_list<std::pair<std::string, std::string>>{
           {property("<CheckForOverflowUnderflow>True</CheckForOverflowUnderflow>"), "`CheckForOverflowUnderflow` set"},
           {property("<TargetFramework>net48</TargetFramework>"), "`TargetFramework` set to `net48`"},
           {property("<StartupObject>A</StartupObject>"), "`StartupObject`"},
           {property("<DefineConstants Condition=\"'$(OS)' == 'Unix'\">A</DefineConstants>"), "a condition or a value"},
           {item("<ProjectReference Include=\"../b/b.csproj\" />"), "`ProjectReference` is not supported"},
           {item("<Compile Include=\"@(Others)\" />"), "a condition or a value for `Compile`"},
           {item("<Compile Include=\"a.cs;/**/*.cs\" />"), "a pattern that searches the whole file system"},
           {item("<Compile Include=\"../../../../../../../../*/*.cs\" />"), "a pattern that searches the whole"},
           {"\n<Import Project=\"more.props\" />", "`Import` is not supported"},
           {"\n<Target><ItemGroup><Compile Remove=\"**\" /></ItemGroup></Target>", "a `Target`"}}) {
    writeProject(body);
    expectFailure("funarg check app/app.csproj", 1, "app/app.csproj:3:2: error: " + message);
  }
  writeProject("<ItemGroup>");
  expectFailure("funarg check app/app.csproj", 1, "app/app.csproj:3:3: error: this is not valid XML");
  for (const auto& [text, message] :
       {std::pair{"", "not valid XML"}, {"<html/>", "expected `<Project>`"}, {"<Project/>", "a project without"}}) {
    write("app/app.csproj", text);
    expectFailure("funarg check app/app.csproj", 1, message);
  }
}

TEST(Glob, MatchesAsProjectFilesExpect) {
  for (const auto& [pattern, path] : {std::pair{"**/*.cs", "a.cs"},
                                      {"**/*.cs", "a/b/C.CS"},
                                      {"a/**", "a/b/c"},
                                      {"./a/../?[1].cs", "b[1].cs"},
                                      {"../**/b/**/c", "../b/b/c"}})
    EXPECT_TRUE(Glob(pattern).matches(path)) << pattern;
  for (const auto& [pattern, path] :
       {std::pair{"*.cs", "a/b.cs"}, {"**/*.cs", "../a.cs"}, {"a/**", "a"}, {"[ab].cs", "a.cs"}, {"a", "a/b"}})
    EXPECT_FALSE(Glob(pattern).matches(path)) << pattern;
}

TEST(ProjectProperties, DecideOnlyWhatTheyKnow) {
  Properties properties;
  properties.set("A", "Yes");
  for (const char* condition :
       {"", "$(a)", "'$(A)' == 'true'", "'1.0' == 1", "!('x' == 'y') AND ('$(B)' == '' or true)"})
    EXPECT_EQ(properties.holds(condition), true) << condition;
  for (const char* condition : {"'$(A)' != 'YES'", "$(B) and false", "false or 'a' == 'b'"})
    EXPECT_EQ(properties.holds(condition), false) << condition;
  for (const char* condition : {"'$(B)' == ''", "Exists('a')", "'$(A.Length)' == '3'", "2 > 1", "'a", "(true", "$("})
    EXPECT_EQ(properties.holds(condition), std::nullopt) << condition;
  EXPECT_EQ(properties.holds(std::string(1'000'000, '(')), std::nullopt);
  for (int doublings = 0; doublings < 64; ++doublings) properties.set("A", properties.expand("$(A)$(A)"));
  EXPECT_EQ(properties.get("A"), std::nullopt);
}

} // namespace
} // namespace funarg::lab
