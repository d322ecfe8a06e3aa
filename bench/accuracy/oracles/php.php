<?php
// Call targets according to Psalm 6, which only reads the code.
// Usage: php php.php ROOT AUTOLOAD [FOLDER...] > truth.jsonl
// ROOT is a git checkout, and AUTOLOAD the autoloader of an installed Psalm. Each FOLDER holds dependencies by the
// paths of their class names, as /usr/share/php does.

use PhpParser\Node\Expr;
use PhpParser\Node\Identifier;
use PhpParser\Node\Name;
use Psalm\Codebase;
use Psalm\CodeLocation;
use Psalm\Internal\MethodIdentifier;
use Psalm\Plugin\EventHandler\AfterEveryFunctionCallAnalysisInterface;
use Psalm\Plugin\EventHandler\AfterExpressionAnalysisInterface;
use Psalm\Plugin\EventHandler\Event\AfterEveryFunctionCallAnalysisEvent;
use Psalm\Plugin\EventHandler\Event\AfterExpressionAnalysisEvent;
use Psalm\StatementsSource;
use Psalm\Type\Atomic;
use Psalm\Type\Union;

ini_set('memory_limit', '-1');
ini_set('display_errors', 'stderr');
gc_disable();
require $argv[2];
define('ROOT', realpath($argv[1]));

final class Calls implements AfterExpressionAnalysisInterface, AfterEveryFunctionCallAnalysisInterface
{
    /** A trait's body is analysed for each class that uses it, so a place may come up again. */
    public static array $rows = [];

    public static function afterExpressionAnalysis(AfterExpressionAnalysisEvent $event): ?bool
    {
        [$call, $source, $codebase] = [$event->getExpr(), $event->getStatementsSource(), $event->getCodebase()];
        $types = $source->getNodeTypeProvider();
        if ($call instanceof Expr\New_ && $call->class instanceof Name) {
            $class = self::classNamed($call->class, $source);
            if ($codebase->classlike_storage_provider->has($class)) {
                self::report($call, $call->class, $source, [$codebase->classlike_storage_provider->get($class)->location]);
            }
            return null;
        }
        $isOnValue = $call instanceof Expr\MethodCall || $call instanceof Expr\NullsafeMethodCall;
        if (!($isOnValue || $call instanceof Expr\StaticCall) || !$call->name instanceof Identifier) return null;
        $receiver = $isOnValue ? $call->var : $call->class;
        $classes = $receiver instanceof Name ? [self::classNamed($receiver, $source)] : self::classesIn($types->getType($receiver));
        $places = array_merge(...array_map(fn ($class) => self::method($class, $call->name->toLowerString(), $codebase), $classes));
        self::report($call, $call->name, $source, $places, $isOnValue);
        return null;
    }

    public static function afterEveryFunctionCallAnalysis(AfterEveryFunctionCallAnalysisEvent $event): void
    {
        [$call, $source, $functions] = [$event->getExpr(), $event->getStatementsSource(), $event->getCodebase()->functions];
        if (!$call->name instanceof Name) return;
        try {
            $place = $functions->getStorage(null, strtolower($event->getFunctionId()), $source->getRootFilePath(), $source->getFilePath())->location;
        } catch (UnexpectedValueException) {
            // One of PHP's own, which has no source.
            $place = null;
        }
        self::report($call, $call->name, $source, [$place]);
    }

    private static function classNamed(Name $name, StatementsSource $source): string
    {
        return match ($name->toLowerString()) {
            'self', 'static' => $source->getFQCLN(),
            'parent' => $source->getParentFQCLN(),
            default => Psalm\Internal\Analyzer\ClassLikeAnalyzer::getFQCLNFromNameObject($name, $source->getAliases()),
        } ?? '';
    }

    private static function classesIn(?Union $type): array
    {
        $classes = [];
        for ($parts = array_values($type?->getAtomicTypes() ?? []); $part = array_shift($parts);) {
            if ($part instanceof Atomic\TNamedObject || $part instanceof Atomic\TLiteralClassString) $classes[] = $part->value;
            if ($part instanceof Atomic\TClassString) $classes[] = $part->as;
            if ($part instanceof Atomic\TTemplateParam) array_push($parts, ...array_values($part->as->getAtomicTypes()));
            array_push($parts, ...array_values($part->extra_types ?? []));
        }
        return $classes;
    }

    /** Nothing where the class or the method is unknown, or answered by `__call`. */
    private static function method(string $class, string $name, Codebase $codebase): array
    {
        if (!$codebase->classlike_storage_provider->has($class)) return [];
        $declaring = $codebase->methods->getDeclaringMethodId(new MethodIdentifier($class, $name));
        return $declaring ? [$codebase->methods->getStorage($declaring)->location] : [];
    }

    private static function report(Expr\CallLike $call, Identifier|Name $name, StatementsSource $source, array $places, bool $isMember = false): void
    {
        $isOwn = fn (?CodeLocation $place) => $place && str_starts_with($place->file_path, ROOT . '/');
        $isWritten = $name->getStartFilePos() >= 0 && !$call instanceof Psalm\Node\VirtualNode;
        if (!str_starts_with($source->getFilePath(), ROOT . '/')) return;
        if ($places === [] || !$isWritten || $call->isFirstClassCallable()) return;
        $file = substr($source->getFilePath(), strlen(ROOT) + 1);
        $row = &self::$rows["$file {$name->getStartFilePos()}"];
        $row ??= [
            'file' => $file,
            'line' => $name->getStartLine(),
            'from' => $call->getStartLine(),
            'name' => $name instanceof Name ? $name->getLast() : $name->name,
            'member' => $isMember,
            'targets' => [],
            'counted' => false,
        ];
        foreach (array_filter($places, $isOwn) as $place) {
            $target = ['file' => substr($place->file_path, strlen(ROOT) + 1), 'line' => $place->raw_line_number];
            if (!in_array($target, $row['targets'])) $row['targets'][] = $target;
            $row['counted'] = true;
        }
    }
}

$tracked = explode("\0", trim(shell_exec('git -C ' . escapeshellarg(ROOT) . ' ls-files -z "*.php"'), "\0"));
$entries = implode(array_map(fn ($file) => '<file name="' . htmlspecialchars($file) . '"/>', $tracked));
$settings = 'errorLevel="8" findUnusedCode="false" allFunctionsGlobal="true" phpVersion="8.4" cacheDirectory="' . sys_get_temp_dir() . '/psalm"';
$config = Psalm\Config::loadFromXML(ROOT, "<psalm $settings><projectFiles>$entries</projectFiles></psalm>");
$config->setIncludeCollector(new Psalm\Internal\IncludeCollector());
$dependencies = new Composer\Autoload\ClassLoader();
$dependencies->add('', array_slice($argv, 3));
$config->setComposerClassLoader($dependencies);
$config->eventDispatcher->registerClass(Calls::class);

$project = new Psalm\Internal\Analyzer\ProjectAnalyzer($config, new Psalm\Internal\Provider\Providers(new Psalm\Internal\Provider\FileProvider()));
$project->setPhpVersion('8.4', 'cli');
$codebase = $project->getCodebase();
$paths = array_map(fn ($file) => ROOT . "/$file", $tracked);
$config->visitPreloadedStubFiles($codebase);
$codebase->addFilesToAnalyze(array_combine($paths, $paths));
$codebase->scanFiles();
$config->visitStubFiles($codebase);
foreach ($paths as $path) {
    try {
        (new Psalm\Internal\Analyzer\FileAnalyzer($project, $path, $path))->analyze();
    } catch (Throwable $error) {
        // A class that is not installed can stop Psalm, which should cost only the rest of that file.
        fwrite(STDERR, "$path: {$error->getMessage()}\n");
    }
    foreach (Calls::$rows as $row) echo json_encode($row, JSON_UNESCAPED_SLASHES), "\n";
    Calls::$rows = [];
}
