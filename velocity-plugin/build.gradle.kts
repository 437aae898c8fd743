import groovy.json.JsonSlurper

val npmPackage = JsonSlurper().parse(file("../package.json")) as Map<*, *>
val googleJavaFormat = libs.google.java.format

fun environment(name: String) = providers.environmentVariable(name).orNull?.ifEmpty { null }

val userCache = environment("XDG_CACHE_HOME") ?: "${System.getProperty("user.home")}/.cache"
val cachedVelocity = File(environment("USHER_CACHE_DIR") ?: "$userCache/usher", "velocity.jar")
val velocityJar =
    environment("USHER_VELOCITY_JAR")?.let(::File) ?: cachedVelocity.takeIf { it.isFile }

// What the plugin and the example compile against.
extra["velocity"] = if (velocityJar == null) libs.velocity.api else files(velocityJar)

subprojects {
    apply(plugin = "java-library")
    group = "cloud.usher"
    version = npmPackage["version"] as String

    tasks.withType<JavaCompile> {
        options.release = 17
        options.encoding = "UTF-8"
        options.compilerArgs.addAll(listOf("-Xlint:all", "-proc:none"))
        if (!project.hasProperty("allowWarnings")) options.compilerArgs.add("-Werror")
    }

    val formatter = configurations.create("formatter")
    dependencies.addProvider(formatter.name, googleJavaFormat)
    val sources = fileTree("src") { include("main/**/*.java", "test/**/*.java") }

    fun JavaExec.runFormatter(vararg flags: String) {
        classpath = formatter
        mainClass = "com.google.googlejavaformat.java.Main"
        // The formatter parses with javac's internals.
        for (part in listOf("api", "code", "file", "parser", "tree", "util")) {
            jvmArgs("--add-exports=jdk.compiler/com.sun.tools.javac.$part=ALL-UNNAMED")
        }
        args(flags.toList() + sources.map { it.path })
    }

    tasks.register<JavaExec>("format") {
        description = "Formats the Java sources."
        runFormatter("--replace")
    }
    val checkFormat =
        tasks.register<JavaExec>("checkFormat") {
            description = "Fails, naming the files, if `gradle format` would change any."
            runFormatter("--dry-run", "--set-exit-if-changed")
        }
    tasks.named("check") { dependsOn(checkFormat) }
}
