// Call targets according to Roslyn. Calls that need a missing package are left out. Run it through csharp.sh.
// Each .csproj is read as plain XML and compiled against the SDK's newest framework: nothing is restored or built.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text.Json;
using System.Xml.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

string root = Path.GetFullPath(args[0]);
var solution = new Solution(root, frameworkAssemblies: args[1..]);
using var output = new StreamWriter(Console.OpenStandardOutput());
foreach (string project in solution.Projects)
{
    CSharpCompilation compilation = solution.Compile(project);
    foreach (SyntaxTree tree in compilation.SyntaxTrees.Where(tree => tree.FilePath != ""))
    {
        var calls = new Calls(compilation.GetSemanticModel(tree));
        foreach (object site in calls.Sites()) output.WriteLine(JsonSerializer.Serialize(site));
    }
}

/// <summary>The projects of a git checkout. A file belongs to the project in the nearest folder above it.</summary>
class Solution(string root, string[] frameworkAssemblies)
{
    static readonly string[] ImplicitUsings =
    [
        "System", "System.Collections.Generic", "System.IO", "System.Linq", "System.Net.Http", "System.Threading",
        "System.Threading.Tasks",
    ];

    static readonly string[] FrameworkSymbols =
    [
        "NET", "NETCOREAPP", "NETCOREAPP3_0_OR_GREATER", "NETCOREAPP3_1_OR_GREATER",
        .. Enumerable.Range(5, 6).Select(version => $"NET{version}_0_OR_GREATER"),
    ];

    readonly Dictionary<string, CSharpCompilation> compiled = [];
    readonly string[] sources = Tracked(root, "*.cs");
    readonly MetadataReference[] framework = [.. frameworkAssemblies.Select(path => MetadataReference.CreateFromFile(path))];

    public string[] Projects { get; } = Tracked(root, "*.csproj");

    public CSharpCompilation Compile(string project)
    {
        if (compiled.TryGetValue(project, out var known)) return known;
        XElement[] settings = Settings(project);
        var options = new CSharpParseOptions(LanguageVersion.Preview, preprocessorSymbols: Symbols(settings));
        var trees = sources
            .Where(source => Owner(source) == project)
            .Select(source => CSharpSyntaxTree.ParseText(File.ReadAllText(Path.Join(root, source)), options, source))
            .Append(CSharpSyntaxTree.ParseText(GeneratedSource(settings), options));
        var references = Dependencies(project).Distinct().Select(other => Compile(other).ToMetadataReference());
        return compiled[project] = CSharpCompilation.Create(
            Path.GetFileNameWithoutExtension(project),
            trees,
            [.. framework, .. references],
            new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true));
    }

    static string[] Tracked(string root, string pattern)
    {
        var start = new ProcessStartInfo("git", ["ls-files", "-z", pattern]) { WorkingDirectory = root, RedirectStandardOutput = true };
        using var git = Process.Start(start);
        return git.StandardOutput.ReadToEnd().Split('\0', StringSplitOptions.RemoveEmptyEntries);
    }

    static string Folder(string path) => path[..(path.LastIndexOf('/') + 1)];

    string Owner(string source) =>
        Projects.Where(project => source.StartsWith(Folder(project), StringComparison.Ordinal)).MaxBy(project => Folder(project).Length);

    /// <summary>The elements of the project file and of every Directory.Build.props above it.</summary>
    XElement[] Settings(string project) =>
    [
        .. Tracked(root, "*Directory.Build.props")
            .Where(props => project.StartsWith(Folder(props), StringComparison.Ordinal))
            .Append(project)
            .SelectMany(file => XDocument.Load(Path.Join(root, file)).Descendants()),
    ];

    static IEnumerable<XElement> Named(XElement[] settings, string name) => settings.Where(element => element.Name.LocalName == name);

    /// <summary>Conditions are not evaluated: a symbol counts if any configuration defines it.</summary>
    static IEnumerable<string> Symbols(XElement[] settings) =>
        Named(settings, "DefineConstants")
            .SelectMany(element => element.Value.Split(';', StringSplitOptions.TrimEntries))
            .Where(SyntaxFacts.IsValidIdentifier)
            .Concat(FrameworkSymbols);

    IEnumerable<string> Dependencies(string project) =>
        Named(Settings(project), "ProjectReference")
            .Select(reference => ((string)reference.Attribute("Include") ?? "").Replace('\\', '/'))
            .Select(path => Path.GetRelativePath(root, Path.Join(root, Folder(project), path)).Replace('\\', '/'))
            .Where(Projects.Contains)
            .SelectMany(other => Dependencies(other).Append(other));

    /// <summary>What MSBuild would write. Nothing is signed here, so all projects are made friends.</summary>
    string GeneratedSource(XElement[] settings)
    {
        bool hasImplicitUsings = Named(settings, "ImplicitUsings").Any(element => element.Value is "enable" or "true");
        var usings = Named(settings, "Using")
            .Where(element => element.Attribute("Include") != null)
            .Select(UsingClause)
            .Concat(hasImplicitUsings ? ImplicitUsings : [])
            .Select(clause => $"global using {clause};");
        var friends = Projects.Select(project =>
            $"[assembly: System.Runtime.CompilerServices.InternalsVisibleTo(\"{Path.GetFileNameWithoutExtension(project)}\")]");
        return string.Join('\n', usings.Concat(friends));
    }

    static string UsingClause(XElement element)
    {
        string target = (string)element.Attribute("Include");
        if (element.Attribute("Alias") is { } alias) return $"{alias.Value} = {target}";
        return element.Attribute("Static")?.Value.ToLowerInvariant() == "true" ? $"static {target}" : target;
    }
}

/// <summary>Invocations and named constructions in one file. Calls of delegates, `new()`, `this()` and `base()` are left out.</summary>
class Calls(SemanticModel model)
{
    public IEnumerable<object> Sites() =>
        model.SyntaxTree.GetRoot().DescendantNodes()
            .Select(node => node switch
            {
                InvocationExpressionSyntax call => Invocation(call),
                ObjectCreationExpressionSyntax creation => Creation(creation),
                _ => null,
            })
            .Where(site => site != null);

    object Invocation(InvocationExpressionSyntax call)
    {
        if (model.GetSymbolInfo(call).Symbol is not IMethodSymbol method || method.MethodKind == MethodKind.DelegateInvoke) return null;
        if (LastName(call.Expression) is not { } name || IsGuess(call.Expression, call.ArgumentList)) return null;
        IMethodSymbol declared = (method.ReducedFrom ?? method).OriginalDefinition;
        if (declared.IsImplicitlyDeclared) return null;
        bool isMember = call.Expression is MemberBindingExpressionSyntax
            || call.Expression is MemberAccessExpressionSyntax access && model.GetSymbolInfo(access.Expression).Symbol is not ITypeSymbol;
        bool isLocal = method.MethodKind == MethodKind.LocalFunction;
        return Site(call, name, isMember, isLocal, declared, declared.PartialImplementationPart);
    }

    object Creation(ObjectCreationExpressionSyntax creation)
    {
        if (model.GetSymbolInfo(creation).Symbol is not IMethodSymbol constructor || LastName(creation.Type) is not { } name) return null;
        if (IsGuess(creation, creation.ArgumentList)) return null;
        return Site(creation, name, isMember: false, isLocal: false, constructor.ContainingType, constructor);
    }

    /// <summary>An argument of a missing type fits every overload, so the pick means nothing.</summary>
    bool IsGuess(SyntaxNode callee, ArgumentListSyntax arguments) =>
        arguments != null
        && arguments.Arguments.Any(argument => model.GetTypeInfo(argument.Expression).Type is IErrorTypeSymbol)
        && model.GetMemberGroup(callee).Length > 1;

    static SimpleNameSyntax LastName(SyntaxNode node) => node switch
    {
        SimpleNameSyntax name => name,
        MemberAccessExpressionSyntax access => access.Name,
        MemberBindingExpressionSyntax binding => binding.Name,
        QualifiedNameSyntax qualified => qualified.Right,
        AliasQualifiedNameSyntax qualified => qualified.Name,
        _ => null,
    };

    static int Line(Location location) => location.GetLineSpan().StartLinePosition.Line + 1;

    object Site(SyntaxNode call, SimpleNameSyntax name, bool isMember, bool isLocal, params ISymbol[] found)
    {
        var targets = found
            .Where(symbol => symbol != null)
            .SelectMany(symbol => symbol.Locations)
            .Where(location => location.IsInSource)
            .Select(location => new { file = location.SourceTree.FilePath, line = Line(location) })
            .Distinct()
            .ToArray();
        return new
        {
            file = model.SyntaxTree.FilePath,
            line = Line(name.GetLocation()),
            from = Line(call.GetLocation()),
            name = name.Identifier.ValueText,
            member = isMember,
            targets,
            counted = targets.Length > 0 && !isLocal,
        };
    }
}
