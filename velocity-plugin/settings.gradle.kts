pluginManagement {
    // Gradle ignores Maven's settings, and a machine that needs a mirror names it there.
    val mavenSettings = File(System.getProperty("user.home"), ".m2/settings.xml")
    val xml = if (mavenSettings.isFile) mavenSettings.readText() else ""
    val mirror =
        Regex("(?s)<mirror>.*?</mirror>")
            .findAll(xml.replace(Regex("(?s)<!--.*?-->"), ""))
            .filter { Regex("""<mirrorOf>([^<]*[\s,:])?(\*|central)[\s,<]""") in it.value }
            .firstNotNullOfOrNull { Regex("""<url>\s*(\S+?)\s*</url>""").find(it.value) }
            ?.groupValues
            ?.get(1)

    for (handler in listOf(repositories, settings.dependencyResolutionManagement.repositories)) {
        if (mirror == null) {
            handler.mavenCentral()
        } else {
            handler.maven(mirror) { isAllowInsecureProtocol = mirror.startsWith("http:") }
        }
    }

    // By its coordinates on Maven Central, so that Gradle's plugin portal is not needed.
    resolutionStrategy.eachPlugin {
        if (requested.id.id == "com.gradleup.shadow") {
            useModule("com.gradleup.shadow:shadow-gradle-plugin:${requested.version}")
        }
    }
}

dependencyResolutionManagement {
    repositories.maven("https://repo.papermc.io/repository/maven-public/") {
        content { includeGroup("com.velocitypowered") }
    }
}

rootProject.name = "usher-velocity-plugin"

include("api", "core", "velocity", "example", "server-sdk")
