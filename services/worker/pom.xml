<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.foldsmith</groupId>
    <artifactId>foldsmith-services</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>foldsmith-worker</artifactId>
  <description>What the five workers share: lanes of work and supervised solver processes.</description>

  <dependencies>
    <dependency>
      <groupId>dev.foldsmith</groupId>
      <artifactId>foldsmith-asm</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.foldsmith</groupId>
      <artifactId>foldsmith-messaging</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
