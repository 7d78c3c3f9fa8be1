// Garbage every frame from List.Find, RemoveAll and Sort in Update().
using System;
using System.Collections.Generic;

public class Enemy
{
    public int Id;
    public double X, Health = 100;
    public bool IsDead => Health <= 0;
}

public class World
{
    private readonly List<Enemy> enemies = new List<Enemy>(64);
    private static readonly Predicate<Enemy> s_isDead = e => e.IsDead;
    private Comparison<Enemy> byDistance;
    private double playerX = 12;

    public World()
    {
        for (int i = 0; i < 20; i++) enemies.Add(new Enemy { Id = i, X = i * 37 % 23 });
    }

    public void FindById(int id) { enemies.Find(e => e.Id == id).Health -= 1; }
    public void RemoveDead() { enemies.RemoveAll(e => e.IsDead); enemies.RemoveAll(s_isDead); }
    public void SortEachFrame() { enemies.Sort(CompareDistance); }
    public void SortCached() { enemies.Sort(byDistance ??= CompareDistance); }

    public int Nearby(double radius)
    {
        int count = 0;
        foreach (Enemy enemy in enemies)
        {
            if (enemy.IsDead) continue;
            if (enemies.Exists(other => other != enemy && Math.Abs(other.X - enemy.X) < radius)) count++;
        }
        return count + enemies.FindAll(e => Math.Abs(e.X - playerX) < radius).Count;
    }

    private int CompareDistance(Enemy a, Enemy b) => Math.Abs(a.X - playerX).CompareTo(Math.Abs(b.X - playerX));
}

public static class Profiler
{
    public static void Main()
    {
        var world = new World();
        Sample("FindById", () => world.FindById(5));
        Sample("RemoveDead", world.RemoveDead);
        Sample("SortEachFrame", world.SortEachFrame);
        Sample("SortCached", world.SortCached);
        Sample("Nearby", () => world.Nearby(4));
    }

    static void Sample(string label, Action frame, int frames = 60)
    {
        frame();
        long bytes = -GC.GetAllocatedBytesForCurrentThread();
        for (int f = 0; f < frames; f++) frame();
        bytes += GC.GetAllocatedBytesForCurrentThread();
        Console.WriteLine("{0}: {1} B/frame", label, bytes / frames);
    }
}
