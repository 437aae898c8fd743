val repository = rootDir.parentFile
val committedProtocol = file("src/generated/java")
val protoc = configurations.create("protoc")

sourceSets.main { java.srcDir(committedProtocol) }

dependencies {
    api(project(":api"))
    api(libs.protobuf.javalite)
    compileOnlyApi(libs.jspecify)
    implementation(libs.gson)

    testImplementation(platform(libs.junit.bom))
    testImplementation(libs.junit.jupiter)
    testRuntimeOnly(libs.junit.launcher)

    protoc("com.google.protobuf:protoc:${libs.versions.protobuf.get()}:${protocPlatform()}@exe")
}

tasks.test {
    useJUnitPlatform()
    systemProperty("usher.repository", repository.path)
    // The tests read the shared vectors and run the coordinator, which Gradle does not track.
    outputs.upToDateWhen { false }
    testLogging {
        events("failed", "skipped")
        exceptionFormat = org.gradle.api.tasks.testing.logging.TestExceptionFormat.FULL
    }
}

val freshProtocol = layout.buildDirectory.dir("protocol").get().asFile

val runProtoc =
    tasks.register<Exec>("runProtoc") {
        val program = File(temporaryDir, "protoc.exe")
        val schemas = File(repository, "agent-protocol")
        commandLine(program, "--proto_path=$schemas", "--java_out=lite:$freshProtocol", "agent.proto")
        doFirst {
            protoc.singleFile.copyTo(program, overwrite = true).setExecutable(true)
            freshProtocol.deleteRecursively()
            freshProtocol.mkdirs()
        }
    }

tasks.register<Sync>("generateProtocol") {
    description = "Rewrites the committed Java for agent.proto."
    dependsOn(runProtoc)
    from(freshProtocol)
    into(committedProtocol)
}

tasks.compileJava { mustRunAfter("generateProtocol") }

val checkProtocol =
    tasks.register("checkProtocol") {
        description = "Fails if the committed Java is not what agent.proto generates."
        dependsOn(runProtoc)
        mustRunAfter("generateProtocol")
        doLast {
            fun contents(root: File) =
                root.walk().filter { it.isFile }.associate { it.relativeTo(root) to it.readLines() }
            check(contents(freshProtocol) == contents(committedProtocol)) {
                "The Java for agent.proto is out of date: run gradle :core:generateProtocol"
            }
        }
    }

tasks.check { dependsOn(checkProtocol) }

fun protocPlatform(): String {
    val os = System.getProperty("os.name")
    val system = if ("Mac" in os) "osx" else if ("Windows" in os) "windows" else "linux"
    return system + if (System.getProperty("os.arch") == "aarch64") "-aarch_64" else "-x86_64"
}
