// Query syntax and anonymous types, at the top level and with an await there.
using System;
using System.Linq;
using System.Threading.Tasks;

var people = new[] { new { Name = "Ada", Team = 1 }, new { Name = "Bo", Team = 2 }, new { Name = "Cyd", Team = 1 } };
var teams = new[] { (Id: 1, Title: "red"), (Id: 2, Title: "blue"), (Id: 3, Title: "none") };
int shortest = await Task.FromResult(2);

var rows = from person in people
           let length = person.Name.Length
           where length >= shortest
           join team in teams on person.Team equals team.Id
           orderby team.Title descending, length
           select new { person.Name, team.Title, Vowels = (from c in person.Name where "Aao".Contains(c) select c).Count() };
foreach (var row in rows) Console.WriteLine(row);

var sizes = from team in teams
            join person in people on team.Id equals person.Team into members
            from size in new[] { members.Count() }
            group team.Title by size > 0 into kind
            select $"{kind.Key}: {string.Join("+", kind)}";
Console.WriteLine(string.Join("; ", sizes));

var ada = new { Name = "Ada", Team = 1 };
Console.WriteLine($"{ada.Equals(people[0])} {ada == people[0]} {ada with { Team = 7 }} {new { }}");
Console.WriteLine(new { X = 1, Y = 2L }.GetHashCode() + " " + new { Inner = new { Text = (string)null } });
