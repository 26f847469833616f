<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.spile</groupId>
    <artifactId>spile-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>spile-toy</artifactId>
  <description>A whole connector in one file, which only tests use</description>

  <properties>
    <maven.compiler.release>21</maven.compiler.release>
    <maven.compiler.testRelease>25</maven.compiler.testRelease>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.spile</groupId>
      <artifactId>spile-spi</artifactId>
    </dependency>
  </dependencies>
</project>
