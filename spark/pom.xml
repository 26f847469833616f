<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.spile</groupId>
    <artifactId>spile-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>spile-spark</artifactId>
  <description>The Spark data source</description>

  <properties>
    <maven.compiler.release>21</maven.compiler.release>
    <maven.compiler.testRelease>25</maven.compiler.testRelease>
    <spile.sparkJar>${project.build.directory}/spile-spark-${project.version}.jar</spile.sparkJar>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.spile</groupId>
      <artifactId>spile-connectors</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>4.3.0</version>
      <scope>provided</scope>
      <exclusions>
        <!-- Large, and only for streaming -->
        <exclusion>
          <groupId>org.rocksdb</groupId>
          <artifactId>rocksdbjni</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.spile</groupId>
      <artifactId>spile-jdbc</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.spile</groupId>
      <artifactId>spile-demo</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.spile</groupId>
      <artifactId>spile-toy</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Apart, so that target holds one jar: the one for Spark. -->
          <outputDirectory>${project.build.directory}/plain</outputDirectory>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <configuration>
          <outputFile>${spile.sparkJar}</outputFile>
          <artifactSet>
            <!-- The logger is Spark's own. -->
            <includes>
              <include>io.spile:*</include>
              <include>com.fasterxml.jackson.core:jackson-core</include>
            </includes>
          </artifactSet>
          <relocations>
            <relocation>
              <pattern>com.fasterxml.jackson</pattern>
              <shadedPattern>io.spile.shaded.jackson</shadedPattern>
            </relocation>
          </relocations>
          <filters combine.children="append">
            <filter>
              <artifact>*:*</artifact>
              <excludes>
                <exclude>META-INF/versions/**</exclude>
              </excludes>
            </filter>
          </filters>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <!-- These start Spark, and give its executors the packed jar. -->
          <execution>
            <id>spark</id>
            <phase>integration-test</phase>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <includes>
                <include>**/*IT.java</include>
              </includes>
              <argLine>"@${project.basedir}/src/test/jvm.options"</argLine>
              <systemPropertyVariables>
                <spile.sparkJar>${spile.sparkJar}</spile.sparkJar>
              </systemPropertyVariables>
              <environmentVariables>
                <SPARK_HOME>${project.build.directory}/spark-home</SPARK_HOME>
                <SPARK_SCALA_VERSION>2.13</SPARK_SCALA_VERSION>
                <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
                <SPARK_LOCAL_HOSTNAME>127.0.0.1</SPARK_LOCAL_HOSTNAME>
              </environmentVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
