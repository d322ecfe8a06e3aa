// Call targets according to the Kotlin compiler's analyser (its K1 front end, which goes on where a dependency is missing).
// Usage: java -cp "$KOTLIN_HOME/lib/kotlin-compiler.jar" Kotlin.java ROOT "$KOTLIN_HOME/lib" [PATHS] > truth.jsonl
// ROOT is a git checkout, PATHS a regular expression for the files to analyse as one module. Written for Kotlin 2.3.
// Not judged: calls that need a missing dependency, operators, `invoke` on a value, members that the compiler makes
// (`copy`, `values`), and calls written in Java.
import com.intellij.openapi.util.Disposer;
import com.intellij.psi.*;
import com.intellij.psi.util.PsiTreeUtil;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.*;
import java.util.regex.Pattern;
import java.util.stream.*;
import org.jetbrains.kotlin.cli.common.config.ContentRootsKt;
import org.jetbrains.kotlin.cli.common.messages.MessageCollector;
import org.jetbrains.kotlin.cli.jvm.compiler.*;
import org.jetbrains.kotlin.cli.jvm.config.JvmContentRootsKt;
import org.jetbrains.kotlin.config.*;
import org.jetbrains.kotlin.descriptors.*;
import org.jetbrains.kotlin.psi.*;
import org.jetbrains.kotlin.resolve.*;
import org.jetbrains.kotlin.resolve.calls.model.*;
import org.jetbrains.kotlin.resolve.calls.util.CallUtilKt;
import org.jetbrains.kotlin.resolve.sam.SamConstructorDescriptor;
import org.jetbrains.kotlin.types.KotlinType;
import org.jetbrains.kotlin.types.error.ErrorUtils;

public class Kotlin {
  static final PrintStream out = new PrintStream(new BufferedOutputStream(System.out), false, StandardCharsets.UTF_8);
  static Path root;
  static BindingContext context;

  public static void main(String[] args) throws Exception {
    root = Path.of(args[0]).toRealPath();
    KotlinCoreEnvironment environment = environmentFor(Path.of(args[1]), Pattern.compile(args.length > 2 ? args[2] : ""));
    List<KtFile> files = environment.getSourceFiles();
    context = TopDownAnalyzerFacadeForJVM.analyzeFilesWithJavaIntegration(environment.getProject(), files,
        new NoScopeRecordCliBindingTrace(environment.getProject()), environment.getConfiguration(),
        environment::createPackagePartProvider).getBindingContext();
    for (KtFile file : files) {
      for (KtCallExpression call : PsiTreeUtil.findChildrenOfType(file, KtCallExpression.class)) {
        boolean member = call.getParent() instanceof KtQualifiedExpression outer && outer.getSelectorExpression() == call;
        if (call.getCalleeExpression() instanceof KtNameReferenceExpression name) report(call, name, member);
      }
      for (KtBinaryExpression call : PsiTreeUtil.findChildrenOfType(file, KtBinaryExpression.class)) {
        if (call.getOperationReference().getOperationSignTokenType() == null) report(call, call.getOperationReference(), true);
      }
    }
    out.flush();
    System.exit(0);
  }

  static KotlinCoreEnvironment environmentFor(Path libraries, Pattern paths) throws IOException {
    CompilerConfiguration configuration = new CompilerConfiguration();
    configuration.put(CommonConfigurationKeys.MODULE_NAME, "main");
    configuration.put(CommonConfigurationKeys.MESSAGE_COLLECTOR_KEY, MessageCollector.Companion.getNONE());
    configuration.put(CommonConfigurationKeys.LANGUAGE_VERSION_SETTINGS, new LanguageVersionSettingsImpl(
        LanguageVersion.KOTLIN_1_9, ApiVersion.KOTLIN_1_9, Map.of(AnalysisFlags.getSkipMetadataVersionCheck(), true),
        Map.of(LanguageFeature.MultiPlatformProjects, LanguageFeature.State.ENABLED)));
    configuration.put(JVMConfigurationKeys.JDK_HOME, new File(System.getProperty("java.home")));
    for (String jar : List.of("kotlin-stdlib", "kotlin-reflect", "kotlin-test", "kotlinx-coroutines-core-jvm")) {
      JvmContentRootsKt.addJvmClasspathRoot(configuration, libraries.resolve(jar + ".jar").toFile());
    }
    byte[] tracked = new ProcessBuilder("git", "ls-files", "-z", "*.kt", "*.java").directory(root.toFile()).start().getInputStream().readAllBytes();
    for (String file : new String(tracked, StandardCharsets.UTF_8).split("\0")) {
      if (!paths.matcher(file).find() || file.endsWith("module-info.java")) continue;
      Path source = root.resolve(file);
      if (file.endsWith(".java")) JvmContentRootsKt.addJavaSourceRoot(configuration, source.toFile());
      else ContentRootsKt.addKotlinSourceRoot(configuration, source.toString(), file.contains("/common"), null);
    }
    return KotlinCoreEnvironment.createForProduction(Disposer.newDisposable(), configuration, EnvironmentConfigFiles.JVM_CONFIG_FILES);
  }

  static void report(KtExpression call, KtSimpleNameExpression name, boolean member) {
    ResolvedCall<? extends CallableDescriptor> resolved = CallUtilKt.getResolvedCall(call, context);
    if (resolved == null || resolved instanceof VariableAsFunctionResolvedCall || !resolved.getStatus().isSuccess()) return;
    CallableDescriptor callee = resolved.getResultingDescriptor().getOriginal();
    if (ErrorUtils.isError(callee) || restsOnMissingType(resolved)) return;
    Set<String> targets = new LinkedHashSet<>();
    addPlaces(callee, targets);
    boolean isMade = callee instanceof CallableMemberDescriptor it && it.getKind() == CallableMemberDescriptor.Kind.SYNTHESIZED;
    if (isMade && !(callee instanceof SamConstructorDescriptor) && !(callee instanceof ConstructorDescriptor)) return;
    out.printf("{\"file\":\"%s\",\"line\":%s,\"from\":%s,\"name\":\"%s\",\"member\":%b,\"targets\":[%s],\"counted\":%b}\n",
        pathOf(name), lineOf(name), lineOf(name), name.getReferencedName(), member, String.join(",", targets), !targets.isEmpty());
  }

  /** A value of a missing type fits every overload and every extension, so the choice says nothing. */
  static boolean restsOnMissingType(ResolvedCall<?> call) {
    Stream<KotlinType> receiver = Stream.ofNullable(call.getExtensionReceiver()).map(it -> it.getType());
    Stream<KotlinType> arguments = call.getCall().getValueArguments().stream()
        .map(ValueArgument::getArgumentExpression)
        .filter(it -> it != null && !(it instanceof KtLambdaExpression))
        .map(context::getType);
    return Stream.concat(receiver, arguments).anyMatch(type -> type == null || ErrorUtils.isError(type.getConstructor().getDeclarationDescriptor()));
  }

  static void addPlaces(DeclarationDescriptor callee, Set<String> places) {
    if (callee instanceof org.jetbrains.kotlin.descriptors.impl.TypeAliasConstructorDescriptor alias) {
      addPlaces(alias.getTypeAliasDescriptor(), places);
      addPlaces(alias.getUnderlyingConstructorDescriptor().getOriginal(), places);
    } else if (callee instanceof SamConstructorDescriptor sam) {
      addPlaces(sam.getBaseDescriptorForSynthetic(), places);
    } else if (callee instanceof CallableMemberDescriptor inherited && inherited.getKind() != CallableMemberDescriptor.Kind.DECLARATION) {
      for (CallableMemberDescriptor base : inherited.getOverriddenDescriptors()) addPlaces(base.getOriginal(), places);
    } else {
      if (callee instanceof ConstructorDescriptor made && made.isPrimary()) addPlaces(made.getConstructedClass(), places);
      PsiElement written = DescriptorToSourceUtils.getSourceFromDescriptor(callee);
      if (written == null || !written.getContainingFile().getVirtualFile().getPath().startsWith(root + "/")) return;
      places.add("{\"file\":\"%s\",\"line\":%s}".formatted(pathOf(written), lineOf(written)));
    }
  }

  static String pathOf(PsiElement element) {
    return root.relativize(Path.of(element.getContainingFile().getVirtualFile().getPath())).toString();
  }

  /** The line of a declaration's name. */
  static int lineOf(PsiElement element) {
    int offset = element instanceof KtSecondaryConstructor it ? it.getConstructorKeyword().getTextOffset() : element.getTextOffset();
    return element.getContainingFile().getViewProvider().getDocument().getLineNumber(offset) + 1;
  }
}
