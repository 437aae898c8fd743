plugins { alias(libs.plugins.shadow) }

dependencies {
    implementation(project(":core"))
    compileOnly(rootProject.extra["velocity"]!!)
    // Velocity brings Netty, and its API leaves it out.
    compileOnly(libs.netty.transport)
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
