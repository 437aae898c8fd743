base.archivesName = "usher-example"

dependencies {
    // Never bundled: the agent's jar brings these classes.
    compileOnly(project(":api"))
    compileOnly(rootProject.extra["velocity"]!!)
}
