base.archivesName = "usher-api"

java {
    withJavadocJar()
    withSourcesJar()
}

tasks.javadoc {
    title = "Usher plugin API $version"
    exclude("**/internal/**")
    classpath += sourceSets.main.get().output
    (options as CoreJavadocOptions).apply {
        encoding = "UTF-8"
        addBooleanOption("Xdoclint:all", true)
        if (!project.hasProperty("allowWarnings")) addBooleanOption("Werror", true)
    }
}

tasks.check { dependsOn(tasks.javadoc) }
