// app.Use(async (context, next) => next()) allocates per request, and the overload that passes the context does not.
using System;
using System.Collections.Generic;

public delegate void RequestDelegate(Context context);

public class Context
{
    public string Path { get; set; } = "/";
    public int Status, Hops;
}

public class AppBuilder
{
    private readonly List<Func<RequestDelegate, RequestDelegate>> _components = [];

    public AppBuilder Use(Func<RequestDelegate, RequestDelegate> middleware)
    {
        _components.Add(middleware);
        return this;
    }

    public RequestDelegate Build()
    {
        RequestDelegate app = context =>
            context.Status = context.Path.StartsWith("/api", StringComparison.Ordinal) ? 200 : 404;
        for (var c = _components.Count - 1; c >= 0; c--) app = _components[c](app);
        return app;
    }
}

public static class UseExtensions
{
    public static AppBuilder Use(this AppBuilder app, Action<Context, Action> middleware) =>
        app.Use(next =>
        {
            return context =>
            {
                Action simpleNext = () => next(context);
                middleware(context, simpleNext);
            };
        });

    public static AppBuilder Use(this AppBuilder app, Action<Context, RequestDelegate> middleware) =>
        app.Use(next => context => middleware(context, next));
}

public class Program
{
    static void Run(string title, Action<AppBuilder> configure)
    {
        var builder = new AppBuilder();
        for (int i = 0; i < 3; i++) configure(builder);
        var context = new Context { Path = "/api/items" };
        long a = GC.GetAllocatedBytesForCurrentThread();
        RequestDelegate app = builder.Build();
        long b = GC.GetAllocatedBytesForCurrentThread();
        app(context);
        long c = GC.GetAllocatedBytesForCurrentThread();
        Console.WriteLine($"{title}: build {b - a} B, request {c - b} B, status {context.Status}, hops {context.Hops}");
    }

    public static void Main()
    {
        Run("next()", app => app.Use((context, next) => { context.Hops++; next(); }));
        Run("next(context)", app => app.Use((context, next) => { context.Hops++; next(context); }));
    }
}
