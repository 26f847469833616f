<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.spile</groupId>
    <artifactId>spile-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>spile-jdbc</artifactId>
  <description>The JDBC driver, through which the engine is tested too</description>

  <dependencies>
    <dependency>
      <groupId>io.spile</groupId>
      <artifactId>spile-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>io.spile</groupId>
      <artifactId>spile-demo</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.spile</groupId>
      <artifactId>spile-testing</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
