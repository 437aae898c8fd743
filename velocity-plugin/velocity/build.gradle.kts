plugins { alias(libs.plugins.shadow) }

fun environment(name: String) = providers.environmentVariable(name).orNull?.ifEmpty { null }

val userCache = environment("XDG_CACHE_HOME") ?: "${System.getProperty("user.home")}/.cache"
val cachedVelocity = File(environment("USHER_CACHE_DIR") ?: "$userCache/usher", "velocity.jar")
val velocityJar =
    environment("USHER_VELOCITY_JAR")?.let(::File) ?: cachedVelocity.takeIf { it.isFile }

dependencies {
    implementation(project(":core"))
    if (velocityJar == null) compileOnly(libs.velocity.api) else compileOnly(files(velocityJar))
}

tasks.processResources {
    val values = mapOf("version" to project.version)
    inputs.properties(values)
    filesMatching("velocity-plugin.json") { expand(values) }
}

tasks.shadowJar {
    archiveFileName = "usher-agent.jar"
    // Velocity's plugins see each other's classes, and others bring their own versions of these.
    relocate("com.google.protobuf", "cloud.usher.shaded.protobuf")
    relocate("com.google.gson", "cloud.usher.shaded.gson")
    exclude("google/protobuf/**", "com/google/errorprone/**", "META-INF/maven/**")
}
