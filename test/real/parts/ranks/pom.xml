<?xml version="1.0" encoding="UTF-8"?>
<!-- Maven only fetches the libraries. test/real/harness/parts.ts builds the jar. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>cloud.usher.test</groupId>
  <artifactId>ranks</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <version>2.3.232</version>
    </dependency>
  </dependencies>
</project>
